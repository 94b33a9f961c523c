{#
summary = """The last row of each item of --items. `names` has each column's name, `kinds` the type that a text \
column takes, and `casts` the type that older clients need."""
parameters = ["checked", "names", "kinds", "casts"]
#}
select
    cast(checked.item_id as varchar) as item_id,
    {% for column, name in names.items() -%}
        {% if column in kinds -%}
            {{ as_kind("nullif(checked." ~ column ~ ", '')", kinds[column]) }} as {{ identifier(name) }},
        {%- elif column in casts -%}
            cast(checked.{{ column }} as {{ casts[column] }}) as {{ identifier(name) }},
        {%- else -%}
            checked.{{ column }} as {{ identifier(name) }},
        {%- endif %}
    {% endfor %}
from {{ checked }} as checked
where checked.problem is null
qualify row_number() over (partition by checked.item_id order by checked.line desc) = 1
