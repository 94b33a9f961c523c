{#
summary = "The rating that METHOD predicts for every known user and item. Computed on demand: filter by user_id."
materialized = "view"
key = ["user_id", "item_id"]

[columns]
user_id = "The user."
item_id = "The item."
prediction = "The predicted rating, always on the rating scale."
support = "The evidence behind it: the total weight of the method's votes."
is_fallback = "True if the method had no evidence, so that the prediction is the baseline."
is_rated = "True if the user has rated the item. The model has then seen the answer."
#}
-- A union, not an outer join: any filter on user_id, IN lists too, then reaches every scan.
with parts as (
    select
        user_profiles.user_id,
        item_profiles.item_id,
        {{ baseline() }} as baseline,
        0 as weighted_votes,
        0 as support,
        false as is_rated
    from {{ ref("_user_profiles") }} as user_profiles
    cross join {{ ref("_item_profiles") }} as item_profiles
    cross join {{ ref("_overall") }} as overall
    union all
    select
        tallies.user_id,
        item_profiles.item_id,
        0 as baseline,
        tallies.weighted_votes,
        tallies.support,
        false as is_rated
    from {{ ref("tallies_" ~ method.name) }} as tallies
    inner join {{ ref("_item_profiles") }} as item_profiles on tallies.item_key = item_profiles.item_key
    union all
    select
        user_id,
        item_id,
        0 as baseline,
        0 as weighted_votes,
        0 as support,
        true as is_rated
    from {{ ref("ratings") }}
),

totals as (
    select
        user_id,
        item_id,
        sum(baseline) as baseline,
        sum(weighted_votes) as weighted_votes,
        sum(support) as support,
        bool_or(is_rated) as is_rated
    from parts
    group by user_id, item_id
)

select
    totals.user_id,
    totals.item_id,
    {{ prediction_columns(method) }},
    totals.is_rated
from totals
