{#
summary = "The rating that METHOD predicts for every known user and item."
materialized = "view"
key = ["user_id", "item_id"]
parameters = ["method"]
needs_filter = ["user_id"]

[columns]
user_id = "The user."
item_id = "The item."
prediction = "The predicted rating, always on the rating scale."
support = "The evidence behind it: the total weight of the method's votes."
is_fallback = "True if the method had no evidence, so that the prediction is the baseline."
is_rated = "True if the user has rated the item. The model has then seen the answer."
#}
{{ inline(method.view, method=methods(settings.method).get(method.name, method)) }}
