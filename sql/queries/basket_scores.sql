{#
summary = """visitor_scores, plus the confidence with which each item is bought together with those in the session \
variable `visitor_basket`."""
#}
with together as (
    select
        other_item_id as item_id,
        sum(confidence) as confidence,
        first(item_id order by confidence desc, item_id asc) as because_item_id
    from {{ ref("bought_together") }}
    where list_contains(cast(getvariable('visitor_basket') as varchar[]), cast(item_id as varchar))
    group by other_item_id
)

select
    scores.item_id,
    coalesce(round(together.confidence + greatest(0, scores.score), 9), scores.score) as score,
    coalesce(together.because_item_id, scores.because_item_id) as because_item_id,
    scores.is_fallback and together.item_id is null as is_fallback
from {{ ref("visitor_scores") }} as scores
left join together on scores.item_id = together.item_id
