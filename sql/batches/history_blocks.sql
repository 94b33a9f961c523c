{#
summary = "Blocks for pairing up the items of the users' histories."
#}
{{ inline("pair_ranges", side="item", rows="histories_by_item") }}
