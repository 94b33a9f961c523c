{#
summary = "The first 50 of recommendation_scores for every user, stored."
materialized = "table"
blocks = "list"
key = ["user_id", "rank"]

[columns]
user_id = "The user."
rank = "The item's place in the user's list, from 1."
item_id = "An item that the user has not rated."
score = "The ranking score. Under --rank-by prediction, the predicted rating."
because_item_id = "The item that the user liked which points most to this one; NULL if none does."
is_fallback = "True for a filler: nothing that the user liked points to it, so it is ranked by popularity."
#}
select
    user_id,
    row_number() over (partition by user_id order by score desc, item_id asc) as rank,
    * exclude (user_id)
from {{ ref("candidates") }}
qualify rank <= {{ list_length }}
order by user_id, rank
