{#
summary = "All that the visitor has done with each item: their new events, on top of a known user's stored ones."
#}
with parts as (
    select
        item_key,
        {{ event_strength() }} as strength,
        {{ units_bought() }} as bought,
        {{ units_returned() }} as returned
    from {{ ref("new_events") }}
    union all
    select
        item_key,
        strength,
        bought,
        returned
    from {{ ref("own_rows", rows=ref("event_pairs")) }}
)

select
    -1 as active_user,
    item_key,
    sum(strength) as strength,
    sum(bought) as bought,
    sum(returned) as returned
from parts
group by item_key
