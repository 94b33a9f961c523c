{#
summary = "The number of each item in ratings, events or the catalogue, which joins faster than an id."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "Its number, from 0 in the order of the ids."
#}
with ids as (
    select item_id from {{ ref("known_ids", side="item") }}
    {% if dataset.catalog -%}
        union
        select cast(item_id as {{ dataset.catalog.id_type }}) as item_id from {{ ref("catalog") }}
    {%- endif %}
)

{{ numbered("item", "ids") }}
