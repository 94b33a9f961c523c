{#
summary = "What each type of event counts for."
materialized = "table"
key = ["event"]

[columns]
event = "The type, in lower case; NULL for events with no type."
weight = "Its weight as a share of the heaviest type among the events. 1 is a purchase, and below 0 a return."
#}
{%- set weights = dataset.options.weights_of_events %}
with stated as (
    select
        unnest({{ literal(weights.keys() | list) }}) as event,
        cast(unnest({{ literal(weights.values() | list) }}) as double) as weight
    union all
    select
        null as event,
        {{ [1.0, weights.values() | max] | max }} as weight
),

heaviest as (
    select coalesce(max(stated.weight), 1) as weight
    from stated
    semi join {{ ref("event_types", events=ref("events")) }} as found on stated.event is not distinct from found.event
    where stated.weight > 0
)

select
    stated.event,
    least(1, stated.weight / heaviest.weight) as weight
from stated
cross join heaviest
