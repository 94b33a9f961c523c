{#
summary = "The columns of these `names` in a model's `catalog`, with any edits that were made to its `items`."
parameters = ["items", "catalog", "names"]
#}
with described as (
    select * replace (cast(item_id as varchar) as item_id)
    from {{ items }}
    where
        cast(item_id as varchar) in (select old.item_id from {{ catalog }} as old)
        {% for name in names -%}
            or {{ identifier(name) }} is not null
        {% endfor %}
    union all by name
    select old.*
    from {{ catalog }} as old
    anti join {{ items }} as rated on old.item_id = cast(rated.item_id as varchar)
)

select
    item_id,
    {% for name in names -%}
        {{ identifier(name) }},
    {% endfor %}
from described
qualify row_number() over (partition by item_id) = 1
