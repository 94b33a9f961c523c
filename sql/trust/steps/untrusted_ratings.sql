{#
summary = "The ratings that are not in trusted_ratings."
materialized = "table"
key = ["user_key", "item_key"]

[columns]
user_id = "The user's own id."
user_key = "The user's number."
item_key = "The item's number."
rating = "The rating as given."
#}
select
    users.user_id,
    users.user_key,
    items.item_key,
    rated.rating
from {{ ref("ratings") }} as rated
anti join {{ ref("trusted_ratings") }} as trusted on rated.user_id = trusted.user_id and rated.item_id = trusted.item_id
inner join {{ ref("user_keys") }} as users on rated.user_id = users.user_id
inner join {{ ref("item_keys") }} as items on rated.item_id = items.item_id
{% if settings.min_trust == 0 and settings.unvoted == "keep" and not settings.exclude_suspicious -%}
    where false
{%- endif %}
order by users.user_key
