{#
summary = """How far each user's ratings lie from those of the items' other raters, who count less if they are \
far off themselves. It orders users with no stronger sign."""
#}
{#- A rater who is a quarter of the scale off counts a third. -#}
{%- set steepness = 4 %}
with raters as materialized (
    select
        user_id,
        -- Never 0, so that an item's other raters always have a mean.
        power(1 - avg(coalesce(abs(dissent), 0)), {{ steepness }}) + 0.001 as fairness
    from {{ ref("judged_ratings") }}
    group by user_id
),

weighed as not materialized (
    select
        judged.user_id,
        judged.item_id,
        judged.place,
        raters.fairness
    from {{ ref("judged_ratings") }} as judged
    inner join raters on judged.user_id = raters.user_id
    where judged.dissent is not null
),

items as (
    select
        item_id,
        sum(fairness * place) as total_place,
        sum(fairness) as fairness
    from weighed
    group by item_id
),

distances as (
    select
        own.user_id,
        sum(abs(own.place - (items.total_place - own.fairness * own.place) / (items.fairness - own.fairness))) as total
    from weighed as own
    inner join items on own.item_id = items.item_id
    group by own.user_id
)

select
    distances.user_id,
    {{ points("fair") }} * distances.total / counts.n_ratings as points,
    case
        when {{ is_worth_telling("points") }}
            then printf(
                'on average they rate %.0f%% of the scale away from others', 100 * distances.total / counts.n_ratings
            )
    end as reason
from distances
inner join {{ ref("user_counts") }} as counts on distances.user_id = counts.user_id
