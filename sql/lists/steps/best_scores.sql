{#
summary = "For each user, the highest scores of items that they have not had."
materialized = "scratch"
scope = "block"
blocks = "score_blocks"
#}
with unrated as (
    select scores.*
    from {{ ref("item_scores", weights=list_weights(), item="item_key") }} as scores
    anti join {{ ref("seen_pairs") }} as rated
        on scores.active_user = rated.active_user and scores.item_key = rated.item_key
    {% if dataset.rules.max_per -%}
        inner join {{ offered() }} as items on scores.item_key = items.item_key
        {{ max_per_clause("scores.active_user", "items", "scores.billionths desc, scores.item_key asc") }}
    {%- endif %}
),

best as (
    {{ inline("top_scores", scores="unrated") }}
)

select
    active_user as user_key,
    cast(rank as integer) as rank,
    cast(item_key as integer) as item_key,
    billionths / 1e9 as score,
    cast(because_key as integer) as because_key
from best
