{#
summary = "For a target: each other user who rated its item, their `value` of it, and their row of `pairs`."
parameters = ["pairs", "value"]
#}
select
    pairs.*,
    theirs.item_key,
    {% if value %}theirs.{{ value }} as their_{{ value }},{% endif %}
    {{ weight("theirs") }} as their_weight
from {{ ref("keyed_ratings") }} as theirs
inner join {{ ref("block_targets") }} as targets on theirs.item_key = targets.item_key
inner join {{ pairs }} as pairs
    on
        {{ pair_key("targets.user_key", "theirs.user_key", sizes.n_users) }}
        = {{ pair_key("pairs.active_user", "pairs.other_user_key", sizes.n_users) }}
