{#
summary = "How new each item is: 1 with no history, and 0 once enough users have rated or liked it."
#}
select
    popular.item_id,
    popular.item_key,
    popular.n_users > 0 as has_likers,
    greatest(0, 1 - greatest(popular.n_users, counts.n_ratings) / {{ settled_from() }}) as novelty
from {{ ref("popularity") }} as popular
inner join {{ ref("known_counts", side="item") }} as counts on popular.item_id = counts.item_id
