{#
summary = "The requested pairs with the prediction of METHOD."
materialized = "inline"
#}
with totals as (
    select
        requests.*,
        coalesce(tallies.weighted_votes, 0) as weighted_votes,
        coalesce(tallies.support, 0) as support
    from {{ ref("requests") }} as requests
    left join {{ ref("batch_" ~ method.name) }} as tallies
        on requests.user_key = tallies.user_key and requests.item_key = tallies.item_key
)

select
    totals.* exclude (weighted_votes, support),  -- noqa: RF02
    {{ prediction_columns(method) }}
from totals
cross join {{ ref("_overall") }} as overall
