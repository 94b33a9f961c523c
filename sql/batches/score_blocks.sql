{#
summary = "Blocks for scoring the items that each user's history points to."
#}
{#- In rows of pair work, from profiles. -#}
{%- set per_liked_item, per_user = 10 * n_neighbors() | int, 100 * plan.list_length %}
{%- set cost = "%d * least(n_items, %d) + %d" % (per_liked_item, settings.max_history, per_user) %}
{{ inline("user_ranges", cost=cost) }}
