{#
summary = "The size of each item's preferences, and how far the choice of neighbours leans toward it."
materialized = "scratch"
#}
{#- Past this many items, those that only one user likes are most of the work, and add nothing to the lists. -#}
{%- set wide_catalog = 10000 %}
with totals as (
    select
        item_key,
        count(*) as n_users,
        sum(preference * preference) as sum_of_squares
    from {{ ref("histories") }}
    where preference > 0
    group by item_key
    qualify n_users > 1 or count(*) over () <= {{ wide_catalog }}
)

select
    totals.*,
    {{ damped_length("totals.sum_of_squares") }} as length,
    -- Bestsellers are near to everything, and an item that is out of season is of no use. It is at most 1.
    power(popular.boost / {{ highest_boost() }}, 0.25)
    * power(1 + totals.sum_of_squares / (30 * power({{ top_preference() }}, 2)), -0.2)
    * length / sqrt(totals.sum_of_squares + 30 * power({{ top_preference() }}, 2)) as leaning
from totals
inner join {{ ref("popularity") }} as popular on totals.item_key = popular.item_key
