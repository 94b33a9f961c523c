{#
summary = "The active users' ratings as they gave them, which only --trust scale alters."
#}
{% if settings.trust == "scale" -%}
    select
        users.active_user,
        items.item_key,
        given.rating
    from {{ ref("ratings") }} as given
    inner join {{ ref("active_users") }} as users on given.user_id = users.user_id
    inner join {{ ref("item_keys") }} as items on given.item_id = items.item_id
{%- else -%}
    select
        active_user,
        item_key,
        rating
    from {{ ref("active_ratings") }}
{%- endif %}
