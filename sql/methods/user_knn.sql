{#
summary = "The user's mean, plus how far above their own means the most similar raters put the item."
parameters = ["method"]

[method]
side = "user"
source_kind = "user"
statistics = ["similarity"]
ranked = true
#}
with similar_users as (
    select
        active_user,
        other_user_key,
        similarity as affinity
    from {{ ref("user_pairs", statistics=method.statistics) }}
),

votes as (
    {{ inline("nearest_raters", neighbors="similar_users") }}
)

select * from votes
