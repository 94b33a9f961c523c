{#
summary = "The baseline, plus the item's residuals from all users whose residuals are like this user's."
parameters = ["method"]

[method]
side = "user"
source_kind = "user"
statistics = ["covariance"]
shrunk = true
#}
{#- This puts support in the range that the default --shrinkage suits. -#}
{%- set support_scale = 400 %}
with own_norms as (
    select
        own.active_user,
        {{ residual_norm("own") }} as norm
    from {{ ref("active_ratings") }} as own
    group by own.active_user
),

-- One norm at a time: given both, DuckDB 1.x pairs them up first, for all users.
projections as (
    select
        pairs.active_user,
        pairs.other_user_key,
        pairs.covariance / others.norm as projection
    from {{ ref("user_pairs", statistics=method.statistics) }} as pairs
    inner join {{ ref("user_norms") }} as others on pairs.other_user_key = others.user_key
    where pairs.covariance > {{ epsilon() }}
),

similar_users as (
    select
        projections.active_user,
        projections.other_user_key,
        {{ support_scale }} * power(projections.projection / own_norms.norm, 2) as affinity
    from projections
    inner join own_norms on projections.active_user = own_norms.active_user
),

evidence as (
    {{ inline("user_evidence", pairs="similar_users", value="residual") }}
),

raters as (
    select
        active_user,
        item_key,
        other_user_key as source_key,
        their_residual as residual,
        their_weight * affinity as vote_weight
    from evidence
)

{{ inline("over_baseline", residuals="raters") }}
