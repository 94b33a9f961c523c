{#
summary = "The events of all `tables`, with ids of these `types`."
parameters = ["tables", "types"]
#}
{% for table in tables -%}
    select {{ event_columns() }} from {{ ref("with_id_types", rows=table, types=types) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
