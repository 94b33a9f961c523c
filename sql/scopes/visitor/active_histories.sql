{#
summary = "The items that the visitor likes. Those with a new rating or event are judged again, as of now."
#}
with touched as (
    {% for name in dataset.tables -%}
        select item_key from {{ ref("new_" ~ name) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

{% for name in dataset.tables -%}
    touched_{{ name }} as (
        select
            given.*,
            given.active_user as user_key,
            null as rated_at,
            null as first_at,
            null as last_at
        from {{ ref("visitor_ratings" if name == "ratings" else "active_events") }} as given
        semi join touched on given.item_key = touched.item_key
    ),
{% endfor %}

likings as (
    {{ inline(
        "combined_likings", ratings=dataset.ratings and "touched_ratings", pairs=dataset.events and "touched_events"
    ) }}
)

select
    user_key as active_user,
    item_key,
    {{ thousandths("liking") }} as thousandths,
    is_liked
from likings
where liking > 0
union all
select
    own.active_user,
    own.item_key,
    own.thousandths,
    own.is_liked
from {{ ref("own_rows", rows=ref("histories")) }} as own
anti join touched on own.item_key = touched.item_key
