{#
summary = "The stored `statistics` of item pairs, in both directions."
parameters = ["statistics"]
defaults = { first_keys = false }
#}
{%- set pairs, keys = ref("stored_item_pairs"), ["item_key", "other_item_key"] %}
{{ inline("mirrored_pairs", pairs=pairs, keys=keys, statistics=statistics, first_keys=first_keys) }}
