{#
summary = """The likings that each item has won, each from the time that it began: faded quickly in `recent`, and slowly \
in `usual`. A guest's event counts as a new liking."""
materialized = "scratch"
#}
with arrivals as (
    select
        item_key,
        liking,
        first_at
    from {{ ref("teaching_likings") }}
    {% if dataset.events -%}
        union all
        select
            items.item_key,
            {{ saturated(event_strength()) }} as liking,
            guests.occurred_at as first_at
        from {{ ref("weighted_events", events=ref("events")) }} as guests
        inner join {{ ref("item_keys") }} as items on guests.item_id = items.item_id
        where guests.user_id is null
    {%- endif %}
)

select
    arrivals.item_key,
    arrivals.first_at >= clock.held_out_from as is_held_out,
    {% for name, share in [
        ("total", "1"), ("usual", faded("arrivals.first_at")), ("recent", faded("arrivals.first_at", trend_half_life()))
    ] -%}
        sum(cast(1e9 * arrivals.liking * {{ share }} as bigint)) / 1e9 as {{ name }},
    {% endfor %}
from arrivals
cross join {{ ref("clock") }} as clock
where arrivals.first_at is not null
group by arrivals.item_key, is_held_out
