{#
summary = "The baseline, plus the user's residuals on the items whose residuals are most like this one's."
parameters = ["method"]

[method]
side = "item"
source_kind = "item"
statistics = ["covariance"]
shrunk = true
ranked = true
#}
{#- This puts support in the range that the default --shrinkage suits. -#}
{%- set support_scale = 1500 %}
{%- set pairs = plan.stores_nearest_items and ref("nearest_items") %}
with similar_items as (
    select
        evidence.active_user,
        evidence.item_key,
        {{ rank_key("evidence.covariance / (these.norm * others.norm)", "evidence.other_item_key") }} as closeness
    from {{ ref("item_evidence", values=[], statistics=method.statistics, pairs=pairs) }} as evidence
    inner join {{ ref("item_norms") }} as these on evidence.item_key = these.item_key
    inner join {{ ref("item_norms") }} as others on evidence.other_item_key = others.item_key
    where evidence.covariance > {{ epsilon() }}
),

nearest as (
    {%- set n = [plan.most_neighbors, sizes.n_items] | min %}
    {{ inline("nearest", sources="similar_items", group="active_user, item_key", n=n) }}
),

voting as (
    select
        nearest.* exclude (affinity),  -- noqa: RF02
        own.residual,
        {{ support_scale }} * {{ weight("own") }} * nearest.affinity * nearest.affinity as vote_weight
    from {{ ref("active_ratings") }} as own
    inner join nearest on own.active_user = nearest.active_user and own.item_key = nearest.source_key
)

{{ inline("over_baseline", residuals="voting") }}
