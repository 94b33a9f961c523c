{#
summary = "The votes of METHOD, added up for each user and item."
materialized = "inline"
#}
select
    {{ user }},
    item_key,
    sum(vote_weight * vote) as weighted_votes,
    cast(sum(vote_weight) as double) as support
from {{ ref(method.name) }}
group by {{ user }}, item_key
