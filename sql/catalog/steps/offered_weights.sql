{#
summary = "The weights that point to items that may be listed, with those that new items borrow."
materialized = "table"
optional = true
like = "item_weights"
#}
with both_kinds as (
    select * from {{ ref("item_weights") }}
    union all by name
    select * from {{ ref("lent_weights") }}
)

select
    both_kinds.item_key,
    both_kinds.other_item_key,
    -- No more than an item weight can be, so that its product with a liking fits in 32 bits.
    cast(least(sum(both_kinds.weight), 1e6 * {{ highest_boost() }} / 2) as integer) as weight
from both_kinds
semi join {{ ref("offered_items") }} as offered on both_kinds.other_item_key = offered.item_key
group by both_kinds.item_key, both_kinds.other_item_key
having sum(both_kinds.weight) > 0
order by both_kinds.other_item_key, both_kinds.item_key
