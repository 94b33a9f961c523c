{#
summary = "The overall mean, plus the item's and the user's damped biases."

[method]
side = "user"
#}
select
    targets.active_user,
    targets.item_key,
    {{ baseline() }} as vote,
    user_profiles.weight + item_profiles.weight as vote_weight
from {{ ref("target_pairs") }} as targets
inner join {{ ref("active_profiles") }} as user_profiles on targets.active_user = user_profiles.active_user
inner join {{ ref("item_profiles") }} as item_profiles on targets.item_key = item_profiles.item_key
cross join {{ ref("overall") }} as overall
where user_profiles.weight > 0 and item_profiles.weight > 0
