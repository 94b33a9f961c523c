{#
summary = "How likely each user is to want again each available item that they have bought and kept."
#}
select
    had.user_id,
    items.item_id,
    round(had.habit * {{ kept_share("had") }} * items.appeal, 6) as score,
    had.n_purchases,
    had.last_at
from {{ ref("event_pairs") }} as had
inner join {{ ref("repeat_appeal") }} as items on had.item_key = items.item_key
{% if dataset.catalog -%}
    semi join {{ offered() }} as offered on had.item_key = offered.item_key
{%- endif %}
{% if dataset.ratings -%}
    anti join {{ ref("dislikes") }} as disliked
        on had.user_id = disliked.user_id and had.item_key = disliked.item_key
{%- endif %}
where had.n_purchases > 0 and {{ kept_share("had") }} > 0
