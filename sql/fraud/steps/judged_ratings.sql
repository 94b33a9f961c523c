{#
summary = "Each raw rating beside what other users made of the item. Distances are shares of the scale."
materialized = "scratch"
#}
{#- On a fine scale, a rating this near an end is as extreme as the end. -#}
{%- set margin = 0.05 %}
with placed as (
    select
        ratings.*,
        (ratings.rating - scale.low) / nullif(scale.high - scale.low, 0) as place,
        (items.mean_rating - scale.low) / nullif(scale.high - scale.low, 0) as item_place,
        items.n_ratings as n_raters
    from {{ ref("ratings") }} as ratings
    inner join {{ ref("item_counts") }} as items on ratings.item_id = items.item_id
    cross join {{ ref("rating_scale") }} as scale
)

select
    user_id,
    item_id,
    rating,
    n_raters,
    cast(rated_at as date) as day,
    case when place >= 1 - {{ margin }} then 1 when place <= {{ margin }} then -1 else 0 end as extreme,
    place,
    case
        when n_raters > {{ smallest_crowd() }}
            then (place - item_place) * n_raters / (n_raters - 1)
    end as dissent
from placed
