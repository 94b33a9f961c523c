{#
summary = "What similar_items takes from the catalogue: each new item's lookalikes, and the same pairs the other way."
materialized = "table"
optional = true
key = ["item_key", "other_item_key"]

[columns]
item_key = "The item's number."
other_item_key = "The number of an item that is described like it, and may be listed."
similarity = "Their likeness, which fades as the new one's history grows."
#}
with keyed as (
    select
        lookalikes.other_item_key as item_key,
        {{ rank_key("lookalikes.likeness", "lookalikes.item_key") }} as closeness
    from {{ ref("lookalikes") }} as lookalikes
    semi join {{ ref("offered_items") }} as offered on lookalikes.item_key = offered.item_key
    semi join {{ ref("described_items") }} as others
        on lookalikes.other_item_key = others.item_key and others.novelty = 0
),

turned as (
    {{ inline("nearest", sources="keyed", group="item_key", n=n_neighbors()) }}
),

closest as (
    select
        item_key,
        max(similarity) as similarity
    from {{ ref("neighbor_overlaps") }}
    group by item_key
)

select
    lookalikes.item_key,
    lookalikes.other_item_key,
    round(lookalikes.likeness * greatest(these.novelty, others.novelty), 9) as similarity
from {{ ref("lookalikes") }} as lookalikes
inner join {{ ref("described_items") }} as these on lookalikes.item_key = these.item_key
inner join {{ ref("described_items") }} as others on lookalikes.other_item_key = others.item_key
where others.is_available
union all
select
    turned.item_key,
    turned.source_key as other_item_key,
    -- The cosines of likings are low. A new twin of a settled item is as close as its closest neighbour.
    round(turned.affinity * others.novelty * coalesce(closest.similarity, 1), 9) as similarity
from turned
inner join {{ ref("described_items") }} as others on turned.source_key = others.item_key
left join closest on turned.item_key = closest.item_key
