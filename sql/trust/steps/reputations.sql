{#
summary = "The mean trust that each user receives at one hop: Kumar's global reputation."
materialized = "scratch"
scope = "block"
#}
with sampled_ratings as (
    select
        rated.*,
        sampled.sample_key
    from {{ ref("keyed_ratings") }} as rated
    inner join {{ ref("sampled_trusters") }} as sampled on rated.user_key = sampled.user_key
),

sampled_pairs as (
    select
        this.sample_key,
        other.user_key as other_user_key,
        {{ trust("this", "other") }} as trust
    from {{ ref("keyed_ratings") }} as other
    inner join sampled_ratings as this on other.item_key = this.item_key
    group by other.user_key, this.sample_key
),

inferred as (
    select
        sampled.user_key as active_user,
        pairs.other_user_key,
        cast(null as double) as similarity,
        pairs.trust
    from sampled_pairs as pairs
    inner join {{ ref("sampled_trusters") }} as sampled on pairs.sample_key = sampled.sample_key
    where sampled.user_key <> pairs.other_user_key
),

direct_trust as (
    {{ inline("trust_pairs", inferred="inferred", hops=1) }}
)

select
    pairs.other_user_key as user_key,
    avg(pairs.trust) as reputation
from direct_trust as pairs
semi join {{ ref("sampled_trusters") }} as sampled on pairs.active_user = sampled.user_key
group by pairs.other_user_key
