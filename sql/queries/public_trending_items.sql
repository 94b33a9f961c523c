{#
summary = "The trending items that at least `min_users` like."
parameters = ["min_users"]
#}
{{ inline("public_popular_items", min_users=min_users, listing="trending_items") }}
