{#
summary = "The requested pairs with the prediction of METHOD."
materialized = "inline"
#}
with tallies as (
    select
        user_key,
        item_key,
        sum(weighted_votes) as weighted_votes,
        sum(support) as support
    from {{ ref("batch_" ~ method.name) }}
    {% if method.ranked %}where n_neighbors <= {{ settings.neighbors }}{% endif %}
    group by user_key, item_key
),

totals as (
    select
        requests.*,
        coalesce(tallies.weighted_votes, 0) as weighted_votes,
        coalesce(tallies.support, 0) as support
    from {{ ref("requests") }} as requests
    left join tallies on requests.user_key = tallies.user_key and requests.item_key = tallies.item_key
)

select
    totals.* exclude (weighted_votes, support),  -- noqa: RF02
    {{ prediction_columns(method) }}
from totals
