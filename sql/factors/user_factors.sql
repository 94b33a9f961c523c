{#
summary = """Each user's part of the factors method, in a model built with it or with blend. \
A prediction is the mean rating, plus the two biases, plus array_inner_product of the two arrays."""
materialized = "table"
needs = ["factors"]
key = ["user_id"]

[columns]
user_id = "The user."
bias = "What the user adds to every prediction."
factors = "From 8 to 32 numbers, as many as in item_factors. All are 0 if the user has no trusted rating."
#}
{{ baseline_factors("user") }}
