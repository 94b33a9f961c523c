{#
summary = "Each item's raw ratings, counted."
materialized = "scratch"
#}
{{ rating_counts("item_id", ref("ratings")) }}
