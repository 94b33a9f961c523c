{#
summary = "For a target: each other item that its user rated, with their `values` of it and the two items' `statistics`."
parameters = ["values", "statistics", "block"]
defaults = { pairs = false }
#}
{%- set item_pairs = pairs or (
    ref("item_pairs", statistics=statistics, first_keys=block.item_keys) if plan.stored_item_statistics
    else ref("item_pair_statistics", statistics=statistics)
) %}
select
    own.user_key as active_user,
    {% for value in values -%}
        own.{{ value }} as own_{{ value }},
    {% endfor -%}
    {{ weight("own") }} as own_weight,
    pairs.*
from {{ ref("keyed_ratings") }} as own
inner join {{ ref("block_targets") }} as targets on own.user_key = targets.user_key
inner join {{ item_pairs }} as pairs
    on
        {{ pair_key("targets.item_key", "own.item_key", sizes.n_items) }}
        = {{ pair_key("pairs.item_key", "pairs.other_item_key", sizes.n_items) }}
