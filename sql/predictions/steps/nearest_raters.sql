{#
summary = """Resnick's formula: the raters of an item among the `neighbors` with the highest `affinity` \
vote their own distance from their mean."""
parameters = ["neighbors"]
#}
{%- set n_nearest = [plan.most_neighbors, sizes.n_users] | min %}
with ordered as (
    select
        active_user,
        other_user_key,
        {{ rank_key("affinity", "other_user_key") }} as closeness
    from {{ neighbors }}
    where affinity > {{ epsilon() }}
),

raters as (
    {{ inline("user_evidence", pairs="ordered", value=false) }}
),

nearest as (
    {{ inline("nearest", sources="raters", group="active_user, item_key", n=n_nearest) }}
)

select
    nearest.active_user,
    nearest.item_key,
    nearest.source_key,
    nearest.neighbor_rank,
    profiles.mean + theirs.centered as vote,
    {{ weight("theirs") }} * nearest.affinity as vote_weight
from {{ ref("keyed_ratings") }} as theirs
inner join nearest on theirs.user_key = nearest.source_key and theirs.item_key = nearest.item_key
inner join {{ ref("active_profiles") }} as profiles on nearest.active_user = profiles.active_user
where profiles.weight > 0
