{#
summary = "The items of a `listing` that at least `min_users` like, ranked again so that no gap shows the others."
parameters = ["min_users"]
defaults = { listing = "popular_items" }
#}
select
    row_number() over (order by listed.rank) as rank,
    listed.item_id,
    listed.score
from {{ ref(listing) }} as listed
inner join {{ ref("popularity") }} as popular on listed.item_id = popular.item_id
where popular.n_users >= {{ min_users }}
