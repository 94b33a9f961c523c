{#
summary = "Weighted Slope One in which like-minded users count for more, shrunk toward the baseline."
parameters = ["method"]

[method]
side = "user"
source_kind = "user"
statistics = ["deviation", "pair_weight", "similarity"]
shrunk = true
#}
-- Summed by neighbour instead of by item, Jiang eq. 6-7 needs no loop over both.
select
    active_user,
    item_key,
    other_user_key as source_key,
    their_rating + deviation as vote,
    their_weight * pair_weight * similarity as vote_weight
from {{ ref("user_evidence", pairs=ref("user_pairs", statistics=method.statistics), value="rating") }}
where similarity > {{ epsilon() }}
