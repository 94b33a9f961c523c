{#
summary = "Each user's raw ratings, counted."
materialized = "scratch"
#}
{{ rating_counts("user_id", ref("ratings")) }}
