{#
summary = "trusted_ratings with integer keys, and each rating's distance from its user's mean."
materialized = "scratch"
#}
with means as (
    select
        user_id,
        sum(weight * trusted_rating) / sum(weight) as mean
    from {{ ref("trusted_ratings") }}
    group by user_id
)

select
    user_keys.user_key,
    item_keys.item_key,
    trusted.trusted_rating as rating,
    trusted.trusted_rating - means.mean as centered,
    trusted.weight
from {{ ref("trusted_ratings") }} as trusted
inner join means on trusted.user_id = means.user_id
inner join {{ ref("user_keys") }} as user_keys on trusted.user_id = user_keys.user_id
inner join {{ ref("item_keys") }} as item_keys on trusted.item_id = item_keys.item_id
