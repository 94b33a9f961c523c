{#
summary = "Internal: trusted_ratings with integer keys, which join faster than ids."
materialized = "table"
key = ["user_key", "item_key"]

[columns]
user_id = "The user's own id, so that a filter on it reaches this table."
user_key = "The user's number."
item_key = "The item's number."
rating = "The trusted rating."
centered = "The trusted rating minus the user's weighted mean."
weight = "How much the rating counts."
#}
with means as (
    select
        user_id,
        sum(weight * trusted_rating) / sum(weight) as mean
    from {{ ref("trusted_ratings") }}
    group by user_id
)

select
    trusted.user_id,
    user_keys.user_key,
    item_keys.item_key,
    trusted.trusted_rating as rating,
    trusted.trusted_rating - means.mean as centered,
    trusted.weight
from {{ ref("trusted_ratings") }} as trusted
inner join means on trusted.user_id = means.user_id
inner join {{ ref("numbered", side="user") }} as user_keys on trusted.user_id = user_keys.user_id
inner join {{ ref("numbered", side="item") }} as item_keys on trusted.item_id = item_keys.item_id
order by user_keys.user_key, item_keys.item_key
