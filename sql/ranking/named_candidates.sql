{#
summary = "The `scores` of candidates, with ids for their items' keys."
materialized = "inline"
#}
select
    scores.* exclude (item_key, score, because_key, is_fallback),  -- noqa: RF02
    items.item_id,
    scores.score,
    reasons.item_id as because_item_id,
    scores.is_fallback
from {{ scores }} as scores
inner join {{ ref("_item_profiles") }} as items on scores.item_key = items.item_key
left join {{ ref("_item_profiles") }} as reasons on scores.because_key = reasons.item_key
