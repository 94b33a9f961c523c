{#
summary = "Turns the `residuals` that a method votes for into ratings, by adding the baseline."
parameters = ["residuals"]
#}
select
    residuals.*,
    {{ baseline() }} + residuals.residual as vote
from {{ residuals }} as residuals
inner join {{ ref("active_profiles") }} as user_profiles on residuals.active_user = user_profiles.active_user
inner join {{ ref("item_profiles") }} as item_profiles on residuals.item_key = item_profiles.item_key
cross join {{ ref("overall") }} as overall
