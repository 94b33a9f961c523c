{#
summary = "The work of pairing each item with all others, by tastes alone."
materialized = "scratch"
#}
select * from {{ ref("pair_work", side="item", ratings="liked_ratings") }}
