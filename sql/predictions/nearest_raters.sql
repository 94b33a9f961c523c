{#
summary = "Resnick's formula: the raters of an item with the highest `affinity` vote their own distance from their mean."
materialized = "inline"
#}
with ordered as (
    select
        {{ user }},
        other_user_key,
        affinity,
        {{ rank_key("affinity", "other_user_key") }} as closeness
    from {{ neighbors }}
    where affinity > {{ epsilon() }}
),

nearest as (
    select
        {{ user }},
        item_key,
        other_user_key,
        their_centered,
        their_weight * affinity as vote_weight,
        row_number() over (partition by {{ user }}, item_key order by closeness desc) as neighbor_rank
    from {{ ref("user_evidence", pairs="ordered") }}
    qualify neighbor_rank <= {{ neighbor_counts | max }}
)

select
    nearest.{{ user }},
    nearest.item_key,
    nearest.other_user_key as source_key,
    nearest.neighbor_rank,
    profiles.mean + nearest.their_centered as vote,
    nearest.vote_weight
from nearest
inner join {{ ref("own_profiles") }} as profiles on nearest.{{ user }} = profiles.{{ user }}
where profiles.weight > 0
