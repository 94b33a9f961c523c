{#
summary = "One row of NULLs, with the names and types of these `columns` of a view."
parameters = ["columns"]
#}
{#- Any other column that is no id is a double. #}
{%- set types = {
    "is_fallback": "boolean", "is_rated": "boolean", "is_stated": "boolean", "is_liked": "boolean",
    "source_kind": "varchar", "source_id": "varchar", "reason": "varchar",
    "n_items": "bigint", "n_users": "bigint", "n_purchases": "bigint", "hops": "integer",
} %}
select
    {% for column in columns -%}
        {% set id = column[-7:] -%}
        {% if id in ("user_id", "item_id") -%}
            -- The planner must not know that it is NULL.
            nullif({{ id }}, {{ id }})
        {%- else -%}
            cast(null as {{ types.get(column, "double") }})
        {%- endif %} as {{ column }},
    {% endfor %}
from {{ ref("blank_row") }}
