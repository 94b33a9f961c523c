{#
summary = "In a model too large to pair up a user's items when asked: the items that item_knn may draw on for each."
materialized = "table"
optional = true
scope = "block"
blocks = "nearest_item_blocks"
key = ["item_key", "other_item_key"]

[columns]
item_key = "The number of the item being predicted."
other_item_key = "The number of one of the 200 items with the highest cosine to it."
covariance = "The weighted sum of the products of the two residuals, among each user's 200 largest."
#}
with cosines as (
    select
        pairs.item_key,
        {{ rank_key("pairs.covariance / (these.norm * others.norm)", "pairs.other_item_key") }} as closeness
    from {{ ref("item_pair_statistics", statistics=["covariance"], rows="telling_ratings") }} as pairs
    inner join {{ ref("item_norms") }} as these on pairs.item_key = these.item_key
    inner join {{ ref("item_norms") }} as others on pairs.other_item_key = others.item_key
    where pairs.covariance > {{ epsilon() }}
),

nearest as (
    {{ inline("nearest", sources="cosines", group="item_key", n=200) }}
)

select
    nearest.item_key,
    nearest.source_key as other_item_key,
    cast(nearest.affinity * these.norm * others.norm as real) as covariance
from nearest
inner join {{ ref("item_norms") }} as these on nearest.item_key = these.item_key
inner join {{ ref("item_norms") }} as others on nearest.source_key = others.item_key
