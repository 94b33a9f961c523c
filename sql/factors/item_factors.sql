{#
summary = """Each item's part of the factors method, in a model built with it or with blend. \
A prediction is the mean rating, plus the two biases, plus array_inner_product of the two arrays."""
materialized = "table"
needs = ["factors"]
key = ["item_id"]

[columns]
item_id = "The item."
bias = "What the item adds to every prediction."
factors = "From 8 to 32 numbers, as many as in user_factors. All are 0 if the item has no trusted rating."
#}
{{ baseline_factors("item") }}
