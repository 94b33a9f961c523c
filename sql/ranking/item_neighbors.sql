{#
summary = "For each item, the items most liked by the same users, by a damped cosine of tastes."
materialized = "scratch"
blocks = "item"
#}
with cosines as (
    select
        pairs.item_key,
        pairs.other_item_key,
        pairs.shared_taste,
        pairs.shared_taste / sqrt((these.total_taste + 1e5) * (others.total_taste + 1e5)) as similarity
    from {{ ref("item_pairs", ratings="liked_ratings") }} as pairs
    inner join {{ ref("_item_norms") }} as these on pairs.item_key = these.item_key
    inner join {{ ref("_item_norms") }} as others on pairs.other_item_key = others.item_key
    where pairs.shared_taste > 0
)

select
    *,
    row_number() over (partition by item_key order by {{ rank_key("similarity", "other_item_key") }} desc) as rank
from cosines
qualify rank <= {{ n_neighbors() }}
