{#
summary = "The pairs to predict, with their keys. An unknown user or item has none."
materialized = "scratch"
#}
select
    wanted.*,
    user_profiles.user_key,
    item_profiles.item_key,
    {{ baseline() }} as baseline,
    coalesce(user_profiles.bias, 0) as user_bias,
    coalesce(item_profiles.bias, 0) as item_bias
from {{ ref("wanted_pairs") }} as wanted
left join {{ ref("user_profiles") }} as user_profiles
    on cast(wanted.user_id as varchar) = cast(user_profiles.user_id as varchar)
left join {{ ref("item_profiles") }} as item_profiles
    on cast(wanted.item_id as varchar) = cast(item_profiles.item_id as varchar)
cross join {{ ref("overall") }} as overall
