{#
summary = "Blocks for pairing up all items."
#}
{{ inline("pair_ranges", side="item", rows="keyed_ratings") }}
