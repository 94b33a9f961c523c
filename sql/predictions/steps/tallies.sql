{#
summary = "The `votes` of a method, added up for each user and item, and for each value of a `band` if there is one."
parameters = ["votes"]
defaults = { band = false }
#}
select
    active_user,
    item_key,
    {% if band %}{{ band }},{% endif %}
    sum(vote_weight * vote) as weighted_votes,
    cast(sum(vote_weight) as double) as support
from {{ votes }}
group by all
