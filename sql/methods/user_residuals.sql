{#
summary = "The baseline, plus the item's residuals from all users whose residuals are like this user's."
materialized = "inline"
blocks = "user"
source_kind = "user"
statistics = ["covariance"]
shrunk = true
#}
with own_norms as (
    select
        own.{{ user }},
        {{ residual_norm("own") }} as norm
    from {{ ref("own_ratings") }} as own
    group by own.{{ user }}
),

-- One norm at a time: given both, DuckDB 1.x pairs them up first, for all users.
projections as (
    select
        pairs.{{ user }},
        pairs.other_user_key,
        pairs.covariance / others.norm as projection
    from {{ ref("user_pairs") }} as pairs
    inner join {{ ref("_user_norms") }} as others on pairs.other_user_key = others.user_key
    where pairs.covariance > {{ epsilon() }}
),

similar_users as (
    select
        projections.{{ user }},
        projections.other_user_key,
        -- The factor puts support in the range that the default --shrinkage suits.
        400 * power(projections.projection / own_norms.norm, 2) as affinity
    from projections
    inner join own_norms on projections.{{ user }} = own_norms.{{ user }}
),

raters as (
    select
        {{ user }},
        item_key,
        other_user_key as source_key,
        their_residual as residual,
        their_weight * affinity as vote_weight
    from {{ ref("user_evidence", pairs="similar_users") }}
)

select * from {{ ref("over_baseline", residuals="raters") }}
