{#
summary = "For each of the `users`, a list of the first items of one `ranking` that they have not had."
parameters = ["ranking", "users"]
#}
select
    users.user_id,
    ranked.item_id,
    row_number() over (partition by users.user_id order by ranked.rank) as rank
from {{ ref("user_sizes") }} as users
semi join {{ users }} as judged on users.user_id = judged.user_id
inner join {{ ranking }} as ranked on ranked.rank <= users.n_items + {{ plan.list_length }}
inner join {{ ref("item_keys") }} as items on ranked.item_id = items.item_id
anti join {{ ref("seen_pairs") }} as seen on users.user_id = seen.active_user and items.item_key = seen.item_key
