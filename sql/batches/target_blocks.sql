{#
summary = "Blocks for predicting the targets with a `method`."
parameters = ["method"]
#}
{#- A costly method goes on from each pair to the neighbour's items, so fewer pairs fit. -#}
{%- set shrink = 8 if method.costly else 1 %}
{{ inline("pair_ranges", side=method.side, rows="keyed_ratings", only_targets=true, shrink=shrink) }}
