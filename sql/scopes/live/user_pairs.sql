{#
summary = "The `statistics` of each active user with every other."
parameters = ["statistics"]
#}
{{ inline("user_pair_statistics", statistics=statistics) }}
