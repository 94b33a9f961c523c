{#
summary = "user_knn, with neighbours chosen and weighted by both similarity and trust (Kumar eq. 5-6)."
parameters = ["method"]

[method]
side = "user"
source_kind = "user"
statistics = ["similarity", "trust"]
ranked = true
#}
{%- set inferred = ref("user_pairs", statistics=method.statistics) %}
with trusted_users as (
    select
        active_user,
        other_user_key,
        case
            when similarity > {{ epsilon() }} then 2 * similarity * trust / (similarity + trust)
            when similarity is null and (is_stated or {{ settings.hops }} > 1) then trust
        end as affinity
    from {{ ref("trust_pairs", inferred=inferred, hops=settings.hops) }}
),

votes as (
    {{ inline("nearest_raters", neighbors="trusted_users") }}
)

select * from votes
