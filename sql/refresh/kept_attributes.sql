{#
summary = "The previous model's item attributes, with any edits that were made to `items`."
materialized = "inline"
#}
{%- set names -%}
    {% for name in attributes %}{{ identifier(name) }}{{ ", " if not loop.last }}{% endfor %}
{%- endset %}
with described as (
    select * replace (cast(item_id as varchar) as item_id)
    from {{ ref("previous_items") }}
    where
        {% for name in attributes %}{{ identifier(name) }} is not null or {% endfor %}
        {% if had_file -%}
            cast(item_id as varchar) in (select old.item_id from {{ ref("previous__item_attributes") }} as old)
        {%- else -%}
            false
        {%- endif %}
    {% if had_file -%}
        union all by name
        select old.*
        from {{ ref("previous__item_attributes") }} as old
        anti join {{ ref("previous_items") }} as rated on old.item_id = cast(rated.item_id as varchar)
    {%- endif %}
)

select
    item_id,
    {{ names }}
from described
