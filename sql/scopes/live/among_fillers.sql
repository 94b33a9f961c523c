{#
summary = "Each item that an active user has not had, with its row of `scores` or else as a filler."
parameters = ["scores"]
#}
-- Both ids are carried through a GROUP BY, so that any filter on either reaches the scans.
with parts as (
    select
        *,
        true as is_scored
    from {{ scores }}
    union all by name
    select
        users.active_user,
        fillers.item_id,
        fillers.score
    from {{ ref("active_users") }} as users
    cross join {{ offered() }} as fillers
    union all by name
    select
        rated.active_user,
        items.item_id,
        true as is_rated
    from {{ ref("seen_pairs") }} as rated
    inner join {{ ref("item_keys") }} as items on rated.item_key = items.item_key
)

select
    active_user as user_id,
    item_id,
    max(score) as score,
    max(because_item_id) as because_item_id,
    count(is_scored) = 0 as is_fallback
from parts
group by active_user, item_id
having count(is_rated) = 0
