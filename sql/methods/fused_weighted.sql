{#
summary = "Weighted Slope One in which like-minded users count for more, shrunk toward the baseline."
materialized = "inline"
blocks = "user"
source_kind = "user"
statistics = ["deviation", "pair_weight", "similarity"]
shrunk = true
#}
-- Summed by neighbour instead of by item, Jiang eq. 6-7 needs no loop over both.
select
    {{ user }},
    item_key,
    other_user_key as source_key,
    their_rating + deviation as vote,
    their_weight * pair_weight * similarity as vote_weight
from {{ ref("user_evidence", pairs=ref("user_pairs")) }}
where similarity > {{ epsilon() }}
