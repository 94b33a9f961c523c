{#
summary = "Why an item is in a user's list: the parts that add up to its score."
materialized = "view"
key = ["user_id", "item_id", "because_item_id"]
needs_filter = ["user_id", "item_id"]

[columns]
user_id = "The user."
item_id = "The item that is scored."
because_item_id = "An item of the user's own that points to it; NULL in the row for popularity or trend."
reason = """What the user did with that item: `liked` (a high rating), `rated` (a middling one), `bought` or `viewed`. \
Or else `popularity`, `trend`, or under --rank-by prediction, `prediction`."""
contribution = "What this adds to the score. A filler has only its popularity or trend, from -1 to 0."
rating = "The user's own rating of because_item_id; NULL if there is none."
n_purchases = "How often they bought or played it; NULL if they have no event with it."
quantity = "The units that they bought of it."
#}
{{ inline("score_parts") }}
