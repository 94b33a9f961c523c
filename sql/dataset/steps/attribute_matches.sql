{#
summary = "How many of the items with a rating or an event have a row in --items, and one that has none."
#}
select
    count(*) as n_items,
    count(described.item_id) as n_described,
    min(cast(known.item_id as varchar)) filter (where described.item_id is null) as example
from {{ ref("known_ids", side="item") }} as known
left join {{ ref("catalog") }} as described on cast(known.item_id as varchar) = described.item_id
