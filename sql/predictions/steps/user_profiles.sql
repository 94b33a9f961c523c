{#
summary = "Each known user's key and their part of the baseline."
materialized = "table"
key = ["user_id"]

[columns]
user_id = "The user."
user_key = "The user's number."
bias = "How far above the overall mean they rate, allowing for what they rated."
weight = "The sum of their trusted ratings' weights."
mean = "The weighted mean of their trusted ratings; NULL if they have none."
#}
with fitted as (
    select
        rated.user_key,
        {{ user_bias() }} as bias,
        sum(rated.weight) as weight,
        min(rated.rating - rated.centered) as mean
    from {{ ref("centered_ratings") }} as rated
    cross join {{ ref("overall") }} as overall
    inner join {{ ref("item_profiles") }} as item_biases on rated.item_key = item_biases.item_key
    group by rated.user_key
)

select
    user_keys.user_id,
    user_keys.user_key,
    coalesce(fitted.bias, 0) as bias,
    coalesce(fitted.weight, 0) as weight,
    fitted.mean
from {{ ref("user_keys") }} as user_keys
left join fitted on user_keys.user_key = fitted.user_key
order by user_keys.user_key
