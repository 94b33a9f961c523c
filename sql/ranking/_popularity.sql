{#
summary = "Internal: how much each item is liked in all."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "The item's number."
score = "Its sum of likings as a share of the highest, less 1, so that a filler follows every item with evidence."
bonus = "What that share adds to a pull, in billionths."
rank = "Its place by popularity, from 1."
#}
with likings as (
    select
        rated.item_key,
        sum(cast({{ liking("rated") }} * 1e9 as bigint)) as total
    from {{ ref("_keyed_ratings") }} as rated
    group by rated.item_key
)

select
    items.item_id,
    items.item_key,
    round(coalesce(likings.total / nullif(max(likings.total) over (), 0), 0) - 1, 9) as score,
    round(2e7 * (score + 1)) as bonus,
    row_number() over (order by coalesce(likings.total, 0) desc, items.item_key asc) as rank
from {{ ref("_item_profiles") }} as items
left join likings on items.item_key = likings.item_key
order by items.item_key
