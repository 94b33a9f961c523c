{#
summary = "How many known items have a row in --items."
#}
select
    count(*) as n_items,
    count(described.item_id) as n_described,
    min(cast(counts.item_id as varchar)) as example
from {{ ref("item_keys") }} as counts
left join {{ ref("catalog") }} as described on cast(counts.item_id as varchar) = described.item_id
