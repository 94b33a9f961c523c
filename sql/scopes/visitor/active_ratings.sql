{#
summary = "The visitor's ratings, with the columns that formulas read of active_ratings."
#}
select
    rated.active_user,
    rated.active_user as user_key,
    rated.item_key,
    rated.rating,
    rated.rating - user_profiles.mean as centered,
    rated.weight,
    rated.rating - ({{ baseline() }}) as residual
from {{ ref("visitor_ratings") }} as rated
inner join {{ ref("item_profiles") }} as item_profiles on rated.item_key = item_profiles.item_key
cross join {{ ref("active_profiles") }} as user_profiles
cross join {{ ref("overall") }} as overall
