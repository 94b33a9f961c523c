{#
summary = "How many items each user has rated or had an event with, and whether they shape others' lists."
materialized = "scratch"
#}
with
{% if dataset.events -%}
    unrated as (
        select
            done.user_id,
            count(*) as n_items
        from {{ ref("event_pairs") }} as done
        {% if dataset.ratings -%}
            inner join {{ ref("item_keys") }} as items on done.item_key = items.item_key
            anti join {{ ref("ratings") }} as rated on done.user_id = rated.user_id and items.item_id = rated.item_id
        {%- endif %}
        group by done.user_id
    ),
{%- endif %}

counts as (
    select * from {{ ref("known_counts", side="user") }}
)

select
    users.*,
    {{ teaches("users.user_id") }} as teaches,
    counts.n_ratings{% if dataset.events %} + coalesce(unrated.n_items, 0){% endif %} as n_items
from {{ ref("user_keys") }} as users
inner join counts on users.user_id = counts.user_id
{% if dataset.events %}left join unrated on users.user_id = unrated.user_id{% endif %}
