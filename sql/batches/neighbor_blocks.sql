{#
summary = "Blocks for finding each item's neighbours."
#}
{%- set sums_pairs = not plan.stores_liked_pairs %}
{{ inline("pair_ranges", side="item", rows="histories_by_item", sums_pairs=sums_pairs, joins_pairs=false) }}
