{#
summary = "The biases and factors of the active users who have a trusted rating."
#}
select
    profiles.active_user,
    profiles.weight,
    fitted.bias,
    fitted.factors
from {{ ref("active_profiles") }} as profiles
inner join {{ ref("user_factors") }} as fitted on profiles.user_id = fitted.user_id
where profiles.weight > 0
