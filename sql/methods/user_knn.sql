{#
summary = "The user's mean, plus how far above their own means the most similar raters put the item."
materialized = "inline"
blocks = "user"
source_kind = "user"
statistics = ["similarity"]
ranked = true
#}
with similar_users as (
    select
        {{ user }},
        other_user_key,
        similarity as affinity
    from {{ ref("user_pairs") }}
)

select * from {{ ref("nearest_raters", neighbors="similar_users") }}
