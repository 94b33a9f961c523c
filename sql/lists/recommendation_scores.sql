{#
summary = """The ranking score of every item that a user has not rated, to filter before cutting a list. \
Computed on demand: filter by user_id or item_id."""
materialized = "view"
key = ["user_id", "item_id"]
needs_filter = ["user_id", "item_id"]

[columns]
user_id = "The user."
item_id = "The item."
score = "Higher is better, and ties go to the lower item_id. Under --rank-by prediction, the predicted rating."
because_item_id = "The item that the user liked which points most to this one; NULL if none does."
is_fallback = "True for a filler: nothing that the user liked points to it, so it is ranked by popularity."
#}
{{ inline("candidates") }}
