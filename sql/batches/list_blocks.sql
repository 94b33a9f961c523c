{#
summary = "Blocks for storing each user's list."
#}
{#- In rows of pair work, from profiles. -#}
{%- set to_predict_all, to_fill = 20 * sizes.n_items + sizes.n_trusted, 40 * plan.list_length %}
{%- set cost = to_predict_all if settings.rank_by == "prediction" else "n_items + %d" % to_fill %}
{{ inline("user_ranges", cost=cost) }}
