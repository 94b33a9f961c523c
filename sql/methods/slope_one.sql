{#
summary = "Each item that the user rated, moved by its deviation, has one vote (Jiang eq. 3)."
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
    own_weight as vote_weight
from {{ ref("item_evidence", values=["rating"], statistics=method.statistics) }}
