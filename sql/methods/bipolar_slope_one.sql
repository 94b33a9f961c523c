{#
summary = "Weighted Slope One that compares likes only with likes, and dislikes with dislikes (Jiang 4.3)."
parameters = ["method"]

[method]
side = "item"
source_kind = "item"
statistics = ["like_weight", "like_difference", "dislike_weight", "dislike_difference"]
#}
with sided as (
    select
        active_user,
        item_key,
        other_item_key,
        own_rating,
        own_weight,
        case when own_centered > 0 then like_weight else dislike_weight end as pair_weight,
        case when own_centered > 0 then like_difference else dislike_difference end as difference
    from {{ ref("item_evidence", values=["rating", "centered"], statistics=method.statistics) }}
    where abs(own_centered) > {{ epsilon() }}
)

select
    active_user,
    item_key,
    other_item_key as source_key,
    own_rating + difference / pair_weight as vote,
    own_weight * pair_weight as vote_weight
from sided
where pair_weight > 0
