{#
summary = "For each item, the items most liked by the same users, by a damped cosine of preferences times their leaning."
materialized = "scratch"
scope = "block"
blocks = "neighbor_blocks"
parameters = ["block"]
#}
with pairs as (
    {% if plan.stores_liked_pairs -%}
        {%- set stored, keys = ref("stored_liked_pairs"), ["item_key", "other_item_key"] -%}
        {{ inline("mirrored_pairs", pairs=stored, keys=keys, statistics=["overlap"], first_keys=block.item_keys) }}
    {%- else -%}
        {{ inline("liked_pairs", histories=ref("histories_by_item")) }}
    {%- endif %}
),

cosines as (
    select
        pairs.item_key,
        {{ rank_key("pairs.overlap * others.leaning / (these.length * others.length)", "pairs.other_item_key") }}
            as closeness
    from pairs
    inner join {{ ref("item_totals") }} as these on pairs.item_key = these.item_key
    inner join {{ ref("item_totals") }} as others on pairs.other_item_key = others.item_key
),

nearest as (
    {{ inline("nearest", sources="cosines", group="item_key", n=[n_neighbors() | int, sizes.n_items] | min) }}
)

select
    item_key,
    source_key as other_item_key,
    affinity,
    neighbor_rank as rank
from nearest
