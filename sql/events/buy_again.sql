{#
summary = """What each user has bought and is likely to want again, the likeliest first. It leaves out what they \
returned or rated low."""
materialized = "view"
key = ["user_id", "rank"]

[columns]
user_id = "The user."
rank = "The item's place in the user's list, from 1."
item_id = "An available item that the user has had."
score = "Higher the more often and the more lately they bought it, and the more others come back for it."
n_purchases = "How often they bought it."
last_at = "The time of their latest event with it; NULL if unknown."
#}
with scored as (
    select scores.*
    from {{ ref("repeat_scores") }} as scores
    {% if dataset.rules.max_per -%}
        inner join {{ offered() }} as items on scores.item_id = items.item_id
        {{ max_per_clause("scores.user_id", "items", "scores.score desc, scores.item_id asc") }}
    {%- endif %}
)

select
    user_id,
    row_number() over (partition by user_id order by score desc, item_id asc) as rank,
    * exclude (user_id)
from scored
