{#
summary = "Internal: trusted_ratings with integer keys, which join faster than ids."
materialized = "table"
key = ["user_key", "item_key"]

[columns]
user_id = "The user's own id, so that a filter on it reaches this table."
user_key = "The user's number."
item_key = "The item's number."
rating = "The trusted rating."
centered = "The trusted rating minus the user's weighted mean."
weight = "How much the rating counts."
residual = "The trusted rating minus the baseline."
taste = "The user's liking of the item, about 100 for a top rating, and less from users who rate a lot."
#}
select
    user_profiles.user_id,
    rated.*,
    rated.rating - ({{ baseline() }}) as residual,
    -- Whole numbers add up exactly in any order, so lists never differ between runs.
    round(100 * {{ liking("rated") }} * power(overall.n_trusted / overall.n_users / counts.n_ratings, 0.25)) as taste
from {{ ref("numbered_ratings") }} as rated
inner join {{ ref("_user_profiles") }} as user_profiles on rated.user_key = user_profiles.user_key
inner join {{ ref("_item_profiles") }} as item_profiles on rated.item_key = item_profiles.item_key
inner join {{ ref("user_counts") }} as counts on user_profiles.user_id = counts.user_id
cross join {{ ref("_overall") }} as overall
order by rated.user_key, rated.item_key
