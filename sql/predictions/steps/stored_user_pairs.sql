{#
summary = "Statistics of each pair of users in one direction, which halves the work of a large batch."
materialized = "scratch"
scope = "block"
blocks = "user_blocks"
dense = true
parameters = ["block"]
#}
{#- Trust is not mutual, so both of its directions are kept. -#}
{%- set statistics = plan.stored_user_statistics | list + ["trust_back"] * ("trust" in plan.stored_user_statistics) %}
{{ inline("user_pair_statistics", statistics=statistics, below=block.user_keys.last) }}
