{#
summary = """What each user has bought and is likely to want again, the likeliest first. It leaves out what they \
returned or rated low."""
materialized = "view"
key = ["user_id", "rank"]

[columns]
user_id = "The user."
rank = "The item's place in the user's list, from 1."
item_id = "An item that the user has had."
score = "Higher the more often and the more lately they bought it, and the more others come back for it."
n_purchases = "How often they bought it."
last_at = "The time of their latest event with it; NULL if unknown."
#}
with scored as (
    select
        had.user_id,
        items.item_id,
        round(had.habit * {{ kept_share("had") }} * items.appeal, 6) as score,
        had.n_purchases,
        had.last_at
    from {{ ref("event_pairs") }} as had
    inner join {{ ref("repeat_appeal") }} as items on had.item_key = items.item_key
    {% if dataset.ratings -%}
        anti join {{ ref("dislikes") }} as disliked
            on had.user_id = disliked.user_id and had.item_key = disliked.item_key
    {%- endif %}
    where had.n_purchases > 0 and {{ kept_share("had") }} > 0
)

select
    user_id,
    row_number() over (partition by user_id order by score desc, item_id asc) as rank,
    * exclude (user_id)
from scored
