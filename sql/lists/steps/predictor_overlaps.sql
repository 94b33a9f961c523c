{#
summary = "How much two predictors of the same item are liked by the same users: half of each regression's matrix."
materialized = "scratch"
scope = "block"
blocks = "overlap_blocks"
parameters = ["block"]
#}
with in_block as (
    select * from {{ ref("predictors") }}
    where {{ within("other_item_key", block.item_keys) }}
),

overlapping as (
    {% if plan.stores_liked_pairs -%}
        {{ inline("block_items", rows=ref("stored_liked_pairs")) }}
    {%- else -%}
        {{ inline("liked_pairs", histories=ref("predictor_histories"), below=block.item_keys.last) }}
    {%- endif %}
)

select
    in_block.predictor,
    others.predictor as other_predictor,
    overlapping.overlap
from {{ ref("predictors") }} as others
inner join in_block on others.item_key = in_block.item_key and others.other_item_key < in_block.other_item_key
inner join overlapping
    on
        {{ pair_key("in_block.other_item_key", "others.other_item_key", sizes.n_items) }}
        = {{ pair_key("overlapping.item_key", "overlapping.other_item_key", sizes.n_items) }}
