{#
summary = "Slope One, with each deviation counted once for every user behind it (Jiang 4.2)."
parameters = ["method"]

[method]
side = "item"
source_kind = "item"
statistics = ["difference", "pair_weight"]
#}
select
    active_user,
    item_key,
    other_item_key as source_key,
    own_rating + difference / pair_weight as vote,
    own_weight * pair_weight as vote_weight
from {{ ref("item_evidence", values=["rating"], statistics=method.statistics) }}
