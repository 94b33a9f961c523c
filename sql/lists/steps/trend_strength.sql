{#
summary = """How far trends are followed, from 0 to 1: the power of the trend ratio that best foretells, from the earlier \
times, which items win the latest tenth of the likings."""
materialized = "scratch"
#}
with earlier as (
    select
        past.item_key,
        -- As they stood when the holdout began.
        past.usual / {{ faded("clock.held_out_from") }} as usual,
        past.recent / {{ faded("clock.held_out_from", trend_half_life()) }} as recent
    from {{ ref("newcomers") }} as past
    cross join {{ ref("clock") }} as clock
    where not past.is_held_out
),

ratios as (
    select
        earlier.usual,
        coalesce(later.total, 0) as n_won,
        {{ trend_ratio("earlier.recent", "earlier.usual") }} as ratio
    from earlier
    left join {{ ref("newcomers") }} as later on earlier.item_key = later.item_key and later.is_held_out
),

forecasts as (
    select
        tried.strength,
        ratios.n_won,
        (ratios.usual + 0.5) * power(ratios.ratio, tried.strength) as forecast
    from ratios
    cross join unnest([0, 0.25, 0.5, 0.75, 1]) as tried (strength)
),

likelihoods as (
    select
        strength,
        round(sum(n_won * ln(forecast)) - sum(n_won) * ln(sum(forecast)), 4) as log_likelihood
    from forecasts
    group by strength
)

select {{ time_weight() }} * coalesce(first(strength order by log_likelihood desc, strength asc), 0) as strength
from likelihoods
