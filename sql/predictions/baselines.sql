{#
summary = "The unclipped baseline, and its two biases, for every user and item."
materialized = "inline"
#}
select
    user_profiles.user_id,
    item_profiles.item_id,
    {{ baseline() }} as baseline,
    user_profiles.bias as user_bias,
    item_profiles.bias as item_bias
from {{ ref("own_profiles") }} as user_profiles
cross join {{ ref("_item_profiles") }} as item_profiles
cross join {{ ref("_overall") }} as overall
