{#
summary = "The types of the `events`, as --event-weights names them. NULL stands for events with no type."
parameters = ["events"]
#}
with as_written as (
    select distinct event from {{ events }}
)

select distinct {{ event_type("event") }} as event from as_written
