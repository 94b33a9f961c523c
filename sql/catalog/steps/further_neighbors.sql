{#
summary = "The next most similar items after each item's neighbours, to take the place of those that may not be listed."
materialized = "scratch"
scope = "block"
blocks = "neighbor_blocks"
#}
with pairs as (
    {{ inline("liked_pairs", histories=ref("histories_by_item")) }}
),

cosines as (
    {{ inline("pair_cosines", pairs="pairs") }}
),

weakest as (
    select
        item_key,
        min(similarity) as similarity
    from {{ ref("block_items", rows=ref("neighbor_overlaps")) }}
    group by item_key
),

further as (
    select
        cosines.item_key,
        {{ rank_key("cosines.similarity", "cosines.other_item_key") }} as closeness
    from cosines
    inner join weakest on cosines.item_key = weakest.item_key and cosines.similarity <= weakest.similarity
    inner join {{ offered() }} as others on cosines.other_item_key = others.item_key
    {{ max_per_clause("cosines.item_key", "others", "closeness desc") }}
),

nearest as (
    {{ inline("nearest", sources="further", group="item_key", n=n_neighbors()) }}
)

select
    item_key,
    source_key as other_item_key,
    affinity as similarity
from nearest
