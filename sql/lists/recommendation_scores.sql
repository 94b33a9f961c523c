{#
summary = "The score of every available item that a user has not had, to filter before cutting a list."
materialized = "view"
key = ["user_id", "item_id"]
needs_filter = ["user_id", "item_id"]

[columns]
user_id = "The user."
item_id = "The item."
score = "Higher is better, and ties go to the lower item_id. Under --rank-by prediction, the predicted rating."
because_item_id = "Of the items that the user rated highly, or has events with, the one that adds most; NULL if none."
is_fallback = "True for a filler: none of the user's items points to it, so it is ranked by popularity."
#}
{{ inline("candidates") }}
