{#
summary = "Statistics of each pair of items with a rater in common, in one direction."
materialized = "table"
optional = true
scope = "block"
blocks = "item_blocks"
dense = true
parameters = ["block"]
key = ["item_key", "other_item_key"]

[columns]
item_key = "The later item's number."
other_item_key = "The earlier item's number."
covariance = "The weighted sum of the products of the two residuals."
difference = "The weighted sum of the later item's rating minus the earlier one's."
dislike_difference = "difference over the users who rated both below their own mean."
dislike_weight = "pair_weight over those users."
like_difference = "difference over the users who rated both above their own mean."
like_weight = "pair_weight over those users."
n_users = "Users who rated both."
pair_weight = "The sum, over those users, of the product of the two weights."
#}
{{ inline("item_pair_statistics", statistics=plan.stored_item_statistics, below=block.item_keys.last) }}
