{#
summary = "The work of pairing each user with all others."
materialized = "scratch"
#}
select * from {{ ref("pair_work", side="user", ratings="_keyed_ratings") }}
