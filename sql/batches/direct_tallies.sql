{#
summary = "The tallies of a `method` that pairs up no ratings, and so needs no blocks, for all targets."
materialized = "scratch"
scope = "batch"
parameters = ["method"]
#}
{{ inline("tallies", votes=ref(method.name)) }}
