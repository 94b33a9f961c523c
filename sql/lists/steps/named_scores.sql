{#
summary = "The item scores, under the ids of the item and of the like that points most to it."
#}
select
    scores.active_user,
    scores.item_id,
    scores.billionths / 1e9 as score,
    reasons.item_id as because_item_id
from {{ ref("item_scores", weights=ref("named_weights"), item="item_id") }} as scores
left join {{ ref("item_keys") }} as reasons on scores.because_key = reasons.item_key
