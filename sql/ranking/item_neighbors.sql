{#
summary = "For each item, the items most liked by the same users, by a damped cosine of tastes."
materialized = "scratch"
blocks = "taste"
only_scans = true
#}
with lengths as (
    select
        item_key,
        {{ taste_length("total_taste") }} as length
    from {{ ref("_item_norms") }}
),

cosines as (
    select
        pairs.item_key,
        {{ rank_key("pairs.shared_taste / (these.length * others.length)", "pairs.other_item_key") }} as closeness
    from {{ ref("item_pairs", ratings="liked_ratings") }} as pairs
    inner join lengths as these on pairs.item_key = these.item_key
    inner join lengths as others on pairs.other_item_key = others.item_key
    where pairs.shared_taste > 0
),

nearest as (
    select
        *,
        row_number() over (partition by item_key order by closeness desc) as rank
    from cosines
    qualify rank <= {{ n_neighbors() }}
)

select
    item_key,
    cast({{ key_of("closeness") }} as integer) as other_item_key,
    {{ score_of("closeness") }} as similarity,
    rank
from nearest
