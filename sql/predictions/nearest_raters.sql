{#
summary = "Resnick's formula: the raters of an item with the highest `affinity` vote their own distance from their mean."
materialized = "inline"
#}
with ordered as (
    select
        {{ user }},
        other_user_key,
        {{ rank_key("affinity", "other_user_key") }} as closeness
    from {{ neighbors }}
    where affinity > {{ epsilon() }}
)

select
    nearest.{{ user }},
    nearest.item_key,
    nearest.source_key,
    nearest.neighbor_rank,
    profiles.mean + theirs.centered as vote,
    {{ weight("theirs") }} * nearest.affinity as vote_weight
from {{ ref("_keyed_ratings") }} as theirs
inner join {{ ref("nearest", side="user", sources=ref("user_evidence", pairs="ordered")) }} as nearest
    on theirs.user_key = nearest.source_key and theirs.item_key = nearest.item_key
inner join {{ ref("own_profiles") }} as profiles on nearest.{{ user }} = profiles.{{ user }}
where profiles.weight > 0
