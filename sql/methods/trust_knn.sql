{#
summary = "user_knn, with neighbours chosen and weighted by both similarity and trust (Kumar eq. 5-6)."
materialized = "inline"
blocks = "user"
source_kind = "user"
statistics = ["similarity", "trust", "trust_back"]
ranked = true
#}
with trusted_users as (
    select
        {{ user }},
        other_user_key,
        case
            when similarity > {{ epsilon() }} then 2 * similarity * trust / (similarity + trust)
            when similarity is null and (is_stated or {{ settings.hops }} > 1) then trust
        end as affinity
    from {{ ref("trust_pairs", rated_pairs=ref("user_pairs")) }}
)

select * from {{ ref("nearest_raters", neighbors="trusted_users") }}
