{#
summary = "The tallies of METHOD for all targets."
materialized = "scratch"
#}
select * from {{ ref("tallies_" ~ method.name) }}
