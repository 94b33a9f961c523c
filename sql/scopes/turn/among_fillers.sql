{#
summary = "As in the live scope, by joins: a turn has no filter to pass on, and the fillers then need no grouping."
parameters = ["scores"]
#}
select
    users.active_user as user_id,
    fillers.item_id,
    coalesce(scores.score, fillers.score) as score,
    scores.because_item_id,
    scores.score is null as is_fallback
from {{ offered() }} as fillers
cross join {{ ref("active_users") }} as users
anti join {{ ref("seen_pairs") }} as rated
    on users.active_user = rated.active_user and fillers.item_key = rated.item_key
left join {{ scores }} as scores on users.active_user = scores.active_user and fillers.item_id = scores.item_id
