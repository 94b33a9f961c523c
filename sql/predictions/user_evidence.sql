{#
summary = "For a user and an item: each other user who rated the item, with their row of `pairs`."
materialized = "inline"
#}
select
    theirs.item_key,
    theirs.rating as their_rating,
    theirs.centered as their_centered,
    theirs.residual as their_residual,
    {{ weight("theirs") }} as their_weight,
    pairs.*
from {{ sliced(ref("_keyed_ratings")) }} as theirs
{% if block -%}
    inner join {{ ref("block_targets", side="user") }} as targets
        on theirs.item_key = targets.item_key{{ in_slice("theirs", "targets.user_key") }}
    inner join {{ pairs }} as pairs
        on
            {{ pair_key("targets.user_key", "theirs.user_key", shape.n_users) }}
            = {{ pair_key("pairs.user_key", "pairs.other_user_key", shape.n_users) }}
{%- else -%}
    inner join {{ pairs }} as pairs on theirs.user_key = pairs.other_user_key
{%- endif %}
