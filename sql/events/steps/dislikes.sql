{#
summary = "The trusted ratings that are no liking."
#}
select
    rated.user_id,
    rated.item_key
from {{ ref("keyed_ratings") }} as rated
cross join {{ ref("liking_ramp") }} as ramp
where rated.rating <= ramp.bottom
