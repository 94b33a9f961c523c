{#
summary = """A model's catalogue, with any edits that were made to its `items`, under new `names`. In format 1 the \
`catalog` has the columns too, and it alone has the items that are not among the `rated`."""
parameters = ["items", "catalog", "names", "rated"]
#}
with described as (
    select * replace (cast(item_id as varchar) as item_id)
    from {{ items }}
    where
        cast(item_id as varchar) in (select old.item_id from {{ catalog }} as old)
        {% for name in names -%}
            or {{ identifier(name) }} is not null
        {% endfor %}
    {% if rated -%}
        union all by name
        select old.*
        from {{ catalog }} as old
        anti join {{ rated }} as rated on old.item_id = cast(rated.item_id as varchar)
    {%- endif %}
)

select
    item_id,
    {% for name, new_name in names.items() -%}
        {{ identifier(name) }} as {{ identifier(new_name) }},
    {% endfor %}
from described
where item_id is not null
qualify row_number() over (partition by item_id) = 1
