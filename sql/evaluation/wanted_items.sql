{#
summary = "What known users bought in the test events, and whether they had it in training."
materialized = "scratch"
#}
with bought as (
    select distinct
        cast(user_id as varchar) as user_id,
        cast(item_id as varchar) as item_id
    from {{ ref("weighted_events", events=dataset.wanted) }}
    where is_purchase and quantity > 0
),

seen as (
    select distinct
        pairs.active_user,
        cast(items.item_id as varchar) as item_id
    from {{ ref("seen_pairs") }} as pairs
    inner join {{ ref("item_keys") }} as items on pairs.item_key = items.item_key
)

select
    users.user_id,
    bought.item_id,
    seen.item_id is not null as is_seen
from bought
inner join {{ ref("user_keys") }} as users on bought.user_id = cast(users.user_id as varchar)
left join seen on users.user_id = seen.active_user and bought.item_id = seen.item_id
