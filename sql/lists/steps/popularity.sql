{#
summary = "How much each item is liked, in all and of late."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "The item's number."
n_users = "Users who like it. Like every column here, it leaves out flagged users."
share = "Its sum of likings as a share of the highest."
recent = "Its new likings, each faded by its age; 0 if there are no times."
boost = "What its trend multiplies its scores by; 1 if there are no times."
score = """`recent` as a share of the highest, or else `share`, less 1, so that a filler follows every item with \
evidence."""
bonus = "What its share times its boost adds to a score with evidence, in billionths."
rank = "Its place by score, from 1."
#}
{#- Enough to order items with little evidence, and too little to outweigh good evidence. -#}
{%- set popularity_weight = 0.02 %}
with totals as (
    select
        item_key,
        count(*) as n_users,
        sum(cast(liking * 1e9 as bigint)) as billionths
    from {{ ref("teaching_likings") }}
    group by item_key
),

faded as (
    select
        item_key,
        sum(usual) as usual,
        sum(recent) as recent
    from {{ ref("newcomers") }}
    group by item_key
),

boosted as (
    select
        items.item_id,
        items.item_key,
        coalesce(totals.n_users, 0) as n_users,
        coalesce(totals.billionths / nullif(max(totals.billionths) over (), 0), 0) as share,
        coalesce(faded.recent, 0) as recent,
        round(least(
            {{ highest_boost() }}, power(coalesce({{ trend_ratio("faded.recent", "faded.usual") }}, 1), trends.strength)
        ), 6) as boost
    from {{ ref("item_keys") }} as items
    left join totals on items.item_key = totals.item_key
    left join faded on items.item_key = faded.item_key
    cross join {{ ref("trend_strength") }} as trends
),

scored as (
    select
        *,
        round(coalesce(recent / nullif(max(recent) over (), 0), share) - 1, 9) as score,
        round({{ popularity_weight * 1e9 }} * coalesce(share * boost / nullif(max(share * boost) over (), 0), 0))
            as bonus
    from boosted
)

select
    *,
    row_number() over (order by score desc, item_key asc) as rank
from scored
order by item_key
