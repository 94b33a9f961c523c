{#
summary = "The items of the catalogue, under their keys."
materialized = "scratch"
#}
select
    items.*,
    available.item_id is not null as is_available
from {{ ref("novelties") }} as items
semi join {{ ref("catalog") }} as described on cast(items.item_id as varchar) = described.item_id
left join {{ dataset.catalog.available }} as available on items.item_id = available.item_id
order by items.item_key
