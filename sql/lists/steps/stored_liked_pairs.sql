{#
summary = "The overlaps of all liked pairs, in one direction. Where they fit, one pass serves three readers."
materialized = "scratch"
scope = "block"
blocks = "history_blocks"
dense = true
parameters = ["block"]
#}
{{ inline("liked_pairs", histories=ref("histories_by_item"), below=block.item_keys.last) }}
