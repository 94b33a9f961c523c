{#
summary = "Each user's list of the most rated items that they have not rated."
#}
with ranked as (
    select
        item_id,
        row_number() over (order by n_ratings desc, item_id asc) as place
    from {{ ref("item_counts") }}
)

select
    users.user_id,
    ranked.item_id,
    row_number() over (partition by users.user_id order by ranked.place) as rank
from {{ ref("user_counts") }} as users
inner join ranked on ranked.place <= users.n_ratings + {{ plan.list_length }}
anti join {{ ref("ratings") }} as rated on users.user_id = rated.user_id and ranked.item_id = rated.item_id
qualify rank <= {{ plan.list_length }}
