{#
summary = "Blocks for looking up the overlaps of each item's neighbours."
#}
{{ inline("pair_ranges", side="item", rows="histories_by_item", sums_pairs=not plan.stores_liked_pairs) }}
