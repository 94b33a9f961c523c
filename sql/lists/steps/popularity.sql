{#
summary = "How much each item is liked in all."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "The item's number."
n_users = "Users who like it."
score = "Its sum of likings as a share of the highest, less 1, so that a filler follows every item with evidence."
bonus = "What that share adds to a score with evidence, in billionths."
rank = "Its place by popularity, from 1."
#}
{#- Enough to order items with little evidence, and too little to outweigh good evidence. -#}
{%- set popularity_weight = 0.02 %}
with totals as (
    select
        item_key,
        count(*) as n_users,
        sum(cast(liking * 1e9 as bigint)) as billionths
    from {{ ref("likings") }}
    group by item_key
)

select
    items.item_id,
    items.item_key,
    coalesce(totals.n_users, 0) as n_users,
    round(coalesce(totals.billionths / nullif(max(totals.billionths) over (), 0), 0) - 1, 9) as score,
    round({{ popularity_weight * 1e9 }} * (score + 1)) as bonus,
    row_number() over (order by coalesce(totals.billionths, 0) desc, items.item_key asc) as rank
from {{ ref("item_keys") }} as items
left join totals on items.item_key = totals.item_key
order by items.item_key
