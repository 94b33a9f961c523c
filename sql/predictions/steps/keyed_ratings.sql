{#
summary = "trusted_ratings with integer keys, and what the formulas read of each."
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
is_like = "1 if it is above the user's mean, otherwise 0. A number, since pairs multiply it."
is_dislike = "The same for below."
#}
select
    user_profiles.user_id,
    rated.*,
    rated.rating - ({{ baseline() }}) as residual,
    cast(rated.centered > {{ epsilon() }} as double) as is_like,
    cast(rated.centered < -{{ epsilon() }} as double) as is_dislike
from {{ ref("centered_ratings") }} as rated
inner join {{ ref("user_profiles") }} as user_profiles on rated.user_key = user_profiles.user_key
inner join {{ ref("item_profiles") }} as item_profiles on rated.item_key = item_profiles.item_key
cross join {{ ref("overall") }} as overall
order by rated.user_key, rated.item_key
