{#
summary = "The work of pairing each item with all others."
materialized = "scratch"
#}
select * from {{ ref("pair_work", side="item", ratings="_keyed_ratings") }}
