{#
summary = """Each raw rating beside what other users made of the item. Places and distances are shares of the \
scale. Quantities are no opinions, and have no place on it."""
materialized = "scratch"
#}
{#- On a fine scale, a rating this near an end is as extreme as the end. Further in, it still takes a side. -#}
{%- set margin, wide_margin = 0.05, 0.25 %}
with scale as (
    select
        ends.low,
        case when not ramp.is_counts then nullif(ends.high - ends.low, 0) end as width
    from {{ ref("rating_scale") }} as ends
    cross join {{ ref("liking_ramp") }} as ramp
),

placed as (
    select
        ratings.*,
        (ratings.rating - scale.low) / scale.width as place,
        (items.mean_rating - scale.low) / scale.width as item_place,
        items.n_ratings as n_raters
    from {{ ref("ratings") }} as ratings
    inner join {{ ref("item_counts") }} as items on ratings.item_id = items.item_id
    cross join scale
)

select
    user_id,
    item_id,
    rating,
    n_raters,
    cast(rated_at as date) as day,
    {{ nearest_end("place", margin) }} as extreme,
    {{ nearest_end("place", wide_margin) }} as side,
    place,
    (place - item_place) * n_raters / nullif(n_raters - 1, 0) as dissent
from placed
