{#
summary = "How much two predictors of the same item are liked by the same users: half of each regression's matrix."
materialized = "scratch"
blocks = "taste"
#}
{%- set pairs = ref("_item_pairs") if shape.stores_item_pairs
    else ref("rating_pairs_of_items", half=true, ratings="predictor_ratings") %}
with in_block as (
    select * from {{ ref("predictors") }}
    where {{ in_block("other_item_key") }}
),

overlapping as (
    select *
    from {{ pairs }}
    where {{ in_block("item_key") }} and shared_taste > 0
)

select
    in_block.predictor,
    others.predictor as other_predictor,
    overlapping.shared_taste
from {{ ref("predictors") }} as others
inner join in_block on others.item_key = in_block.item_key and others.other_item_key < in_block.other_item_key
inner join overlapping
    on
        {{ pair_key("in_block.other_item_key", "others.other_item_key", shape.n_items) }}
        = {{ pair_key("overlapping.item_key", "overlapping.other_item_key", shape.n_items) }}
