{#
summary = "Spark's max() keeps only one value, so it sorts."
parameters = ["scores"]
#}
{{ inline("sorted_scores", scores=scores) }}
