{#
summary = "Users whose items are as obscure as a blind draw from the catalogue, where others favour popular ones."
materialized = "inline"
#}
with choices as (
    select
        user_id,
        count(*) as n_items,
        avg(ln(n_raters)) as fame
    from {{ ref("judged_ratings") }}
    group by user_id
),

usual as (
    select median(fame) as fame from choices
),

blind as (
    select avg(ln(n_ratings)) as fame from {{ ref("item_counts") }}
),

luck as (
    select stddev_pop(ln(n_raters)) as variation from {{ ref("judged_ratings") }}
)

select
    choices.user_id,
    0.5 as points,
    printf(
        'their %d items look picked at random: a typical one has %.0f ratings, against %.0f for other users',
        choices.n_items, exp(choices.fame), exp(usual.fame)
    ) as reason
from choices
cross join usual
cross join blind
cross join luck
where
    choices.n_items >= 5
    and usual.fame - choices.fame > 0.55 * (usual.fame - blind.fame)
    and usual.fame - choices.fame > 0.2 + 3 * luck.variation / sqrt(choices.n_items)
