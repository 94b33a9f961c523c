{#
summary = """The events in the session variable `visitor_events`, for known items. It is a list of structs with an \
item_id, and optionally an event and a quantity."""
#}
with given as (
    select unnest(
        cast(getvariable('visitor_events') as struct(item_id varchar, event varchar, quantity double)[]),
        recursive := true
    )
),

known as (
    select
        items.item_key,
        given.event,
        coalesce(given.quantity, 1) as quantity
    from given
    inner join {{ ref("item_keys") }} as items on given.item_id = cast(items.item_id as varchar)
    where coalesce(isfinite(given.quantity), true)
)

{{ inline("weighted_events", events="known") }}
