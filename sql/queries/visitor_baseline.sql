{#
summary = "What `predict` prints for a visitor and an unknown item."
scope = "visitor"
parameters = ["item_id"]
#}
with item_profiles as (
    select null as bias
)

select
    {{ literal(item_id) }} as item_id,
    {{ clip(baseline()) }} as prediction,
    cast(0 as double) as support,
    true as is_fallback,
    false as is_rated
from {{ ref("active_profiles") }} as user_profiles
cross join item_profiles
cross join {{ ref("overall") }} as overall
