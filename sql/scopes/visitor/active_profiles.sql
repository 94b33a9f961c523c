{#
summary = "The visitor's part of the baseline."
#}
select
    -1 as active_user,
    {{ user_bias() }} as bias,
    coalesce(sum(rated.weight), 0) as weight,
    sum(rated.weight * rated.rating) / sum(rated.weight) as mean
from {{ ref("visitor_ratings") }} as rated
inner join {{ ref("item_profiles") }} as item_biases on rated.item_key = item_biases.item_key
cross join {{ ref("overall") }} as overall
