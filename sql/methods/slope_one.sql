{#
summary = "Each item that the user rated, moved by its deviation, has one vote (Jiang eq. 3)."
materialized = "inline"
blocks = "item"
source_kind = "item"
statistics = ["difference", "pair_weight"]
#}
select
    {{ user }},
    item_key,
    other_item_key as source_key,
    own_rating + difference / pair_weight as vote,
    own_weight as vote_weight
from {{ ref("item_evidence") }}
