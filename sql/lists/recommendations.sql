{#
summary = """Each user's list: the 50 best items that they have not had. \
It is the top of recommendation_scores, within --max-per."""
materialized = "table"
scope = "block"
blocks = "list_blocks"
pairwise = false
parameters = ["block"]
key = ["user_id", "rank"]

[columns]
user_id = "The user."
rank = "The item's place in the user's list, from 1."
item_id = "An item that the user has not rated, bought or looked at."
score = "The ranking score. Under --rank-by prediction, the predicted rating."
because_item_id = "Of the items that the user rated highly, or has events with, the one that adds most; NULL if none."
is_fallback = "True for a filler: none of the user's items points to it, so it is ranked by popularity."
#}
{% if settings.rank_by == "score" -%}
    select
        users.user_id,
        listed.rank,
        items.item_id,
        listed.score,
        reasons.item_id as because_item_id,
        listed.is_fallback
    from {{ ref("filled_lists") }} as listed
    inner join {{ ref("user_keys") }} as users on listed.user_key = users.user_key
    inner join {{ ref("item_keys") }} as items on listed.item_key = items.item_key
    left join {{ ref("item_keys") }} as reasons on listed.because_key = reasons.item_key
    order by listed.user_key, listed.rank
{%- else -%}
    with kept as (
        select scores.*
        from {{ ref("recommendation_scores") }} as scores
        {% if dataset.rules.max_per -%}
            inner join {{ offered() }} as items on scores.item_id = items.item_id
        {%- endif %}
        {% if block.user_ids -%}
            where scores.user_id between {{ literal(block.user_ids[0]) }} and {{ literal(block.user_ids[1]) }}
        {%- endif %}
        {{ max_per_clause("scores.user_id", "items", "scores.score desc, scores.item_id asc") }}
    )

    select
        user_id,
        row_number() over (partition by user_id order by score desc, item_id asc) as rank,
        item_id,
        score,
        because_item_id,
        is_fallback
    from kept
    qualify rank <= {{ plan.list_length }}
    order by user_id, rank
{%- endif %}
