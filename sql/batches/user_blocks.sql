{#
summary = "Blocks for pairing up all users."
#}
{{ inline("pair_ranges", side="user", rows="keyed_ratings") }}
