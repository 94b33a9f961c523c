{#
summary = "Internal: the rows of --items, also those of items that have no ratings."
materialized = "table"
optional = true
key = ["item_id"]

[columns]
item_id = "The item's id, as text."
#}
select
    cast(checked.item_id as varchar) as item_id,
    {% for column, name in attribute_names.items() -%}
        {{ as_kind("nullif(checked." ~ column ~ ", '')", types[column]) if column in types else "checked." ~ column }}
            as {{ identifier(name) }},
    {% endfor %}
from {{ ref("checked_rows") }} as checked
where checked.problem is null
qualify row_number() over (partition by checked.item_id order by checked.line desc) = 1
