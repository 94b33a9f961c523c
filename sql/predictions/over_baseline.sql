{#
summary = "Turns the `residuals` that a method votes for into ratings, by adding the baseline."
materialized = "inline"
#}
select
    residuals.*,
    {{ baseline() }} + residuals.residual as vote
from {{ residuals }} as residuals
inner join {{ ref("own_profiles") }} as user_profiles on residuals.{{ user }} = user_profiles.{{ user }}
inner join {{ ref("_item_profiles") }} as item_profiles on residuals.item_key = item_profiles.item_key
cross join {{ ref("_overall") }} as overall
