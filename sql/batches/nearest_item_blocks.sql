{#
summary = "Blocks for finding each item's nearest items."
#}
{{ inline("pair_ranges", side="item", rows="telling_ratings", joins_pairs=false) }}
