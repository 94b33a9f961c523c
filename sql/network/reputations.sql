{#
summary = "The mean trust that each user receives at one hop: Kumar's global reputation."
materialized = "inline"
#}
with sampled_ratings as (
    select rated.*
    from {{ ref("_keyed_ratings") }} as rated
    semi join {{ ref("sampled_trusters") }} as sampled on rated.user_key = sampled.user_key
),

inferred as (
    select
        this.user_key,
        other.user_key as other_user_key,
        cast(null as double) as similarity,
        {{ trust("this", "other") }} as trust
    from {{ ref("_keyed_ratings") }} as other
    inner join sampled_ratings as this on other.item_key = this.item_key and other.user_key <> this.user_key
    group by this.user_key, other.user_key
)

select
    pairs.other_user_key as user_key,
    avg(pairs.trust) as reputation
from {{ ref("trust_pairs", rated_pairs="inferred", direct_only=true, truster="user_key") }} as pairs
semi join {{ ref("sampled_trusters") }} as sampled on pairs.user_key = sampled.user_key
group by pairs.other_user_key
