{#
summary = "The popular items that at least `min_users` like, ranked again so that no gap shows the others."
parameters = ["min_users"]
#}
select
    row_number() over (order by rank) as rank,
    item_id,
    score
from {{ ref("popularity") }}
where n_users >= {{ min_users }}
