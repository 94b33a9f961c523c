{#
summary = "For an active user and an item: each other user who rated it, their `value` of it, and their row of `pairs`."
parameters = ["pairs", "value"]
#}
select
    pairs.*,
    theirs.item_key,
    {% if value %}theirs.{{ value }} as their_{{ value }},{% endif %}
    {{ weight("theirs") }} as their_weight
from {{ ref("keyed_ratings") }} as theirs
inner join {{ pairs }} as pairs on theirs.user_key = pairs.other_user_key
