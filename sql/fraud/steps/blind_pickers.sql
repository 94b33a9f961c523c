{#
summary = """Users whose items are about as obscure as a blind draw from the catalogue, where others favour popular \
ones. Most are honest, so it earns no points, and only marks them for the search for campaigns."""
#}
{#- How far a user's fame must lie from the usual one toward that of a blind draw. -#}
{%- set blind, part_of_the_way = 0.5, 0.35 %}
{#- The gap must also be beyond chance for a profile of its length. -#}
{%- set fewest_items, least_gap, standard_errors = 5, 0.05, 3 %}
-- An item's fame is the share of items with fewer ratings, so a blind draw averages one half.
with fames as (
    select
        n_ratings,
        (sum(count(*)) over (order by n_ratings) - count(*) / 2) / sum(count(*)) over () as fame
    from {{ ref("item_counts") }}
    group by n_ratings
),

choices as (
    select
        judged.user_id,
        count(*) as n_items,
        avg(fames.fame) as fame,
        var_pop(fames.fame) as variance
    from {{ ref("judged_ratings") }} as judged
    inner join fames on judged.n_raters = fames.n_ratings
    group by judged.user_id
),

usual as (
    select
        median(fame) as fame,
        sqrt(avg(variance) + var_pop(fame)) as variation
    from choices
)

select
    choices.user_id,
    0 as points,
    printf(
        'their %d items look picked at random, being more popular than %.0f%% of the catalogue where %.0f%% is usual',
        choices.n_items, 100 * choices.fame, 100 * usual.fame
    ) as reason
from choices
cross join usual
where
    choices.n_items >= {{ fewest_items }}
    and usual.fame - choices.fame > {{ part_of_the_way }} * (usual.fame - {{ blind }})
    and usual.fame - choices.fame > {{ least_gap }} + {{ standard_errors }} * usual.variation / sqrt(choices.n_items)
