{#
summary = "Blocks for pairing up the items of each basket."
#}
{{ inline("pair_ranges", side="item", rows="basket_lines") }}
