{#
summary = "The trusted ratings under their keys, each with its time."
#}
with dated as (
    select * from {{ ref("ratings") }}
    where rated_at is not null
)

select
    users.user_key,
    items.item_key,
    trusted.trusted_rating as rating,
    trusted.weight,
    dated.rated_at
from {{ ref("trusted_ratings") }} as trusted
left join dated on trusted.user_id = dated.user_id and trusted.item_id = dated.item_id
inner join {{ ref("user_keys") }} as users on trusted.user_id = users.user_id
inner join {{ ref("item_keys") }} as items on trusted.item_id = items.item_id
