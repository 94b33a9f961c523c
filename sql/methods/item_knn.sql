{#
summary = "The baseline, plus the user's residuals on the items whose residuals are most like this one's."
materialized = "inline"
blocks = "item"
source_kind = "item"
statistics = ["covariance"]
shrunk = true
ranked = true
#}
with similar_items as (
    select
        evidence.*,
        evidence.covariance / (these.norm * others.norm) as cosine
    from {{ ref("item_evidence") }} as evidence
    inner join {{ ref("_item_norms") }} as these on evidence.item_key = these.item_key
    inner join {{ ref("_item_norms") }} as others on evidence.other_item_key = others.item_key
    where evidence.covariance > {{ epsilon() }}
),

nearest as (
    select
        {{ user }},
        item_key,
        other_item_key as source_key,
        own_residual as residual,
        -- The factor puts support in the range that the default --shrinkage suits.
        1000 * own_weight * cosine * cosine as vote_weight,
        row_number() over (
            partition by {{ user }}, item_key order by {{ rank_key("cosine", "other_item_key") }} desc
        ) as neighbor_rank
    from similar_items
    qualify neighbor_rank <= {{ neighbor_counts | max }}
)

select * from {{ ref("over_baseline", residuals="nearest") }}
