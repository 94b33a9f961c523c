{#
summary = "All that each user has done with each item."
materialized = "table"
key = ["user_key", "item_key"]

[columns]
user_id = "The user's own id, so that a filter on it reaches this table."
user_key = "The user's number."
item_key = "The item's number."
strength = "The sum of each event's weight times the root of its quantity."
bought = "The units bought."
returned = "The units returned, unless that was before the first event."
n_purchases = "How often it was bought."
habit = "The same, with older purchases counting less. One with no time counts by the root of its quantity."
first_at = "The time of the first event."
last_at = "The time of the latest event that is no return."
#}
with summed as (
    select
        users.user_key,
        items.item_key,
        sum({{ event_strength() }}) as strength,
        sum({{ units_bought() }}) as bought,
        sum({{ units_returned() }}) as returned,
        count(case when done.is_purchase and done.quantity > 0 then 1 end) as n_purchases,
        sum(
            case
                when not done.is_purchase or done.quantity < 0 then 0
                when done.occurred_at is null then sqrt(done.quantity)
                else {{ faded("done.occurred_at", half_lives=2) }}
            end
        ) as habit,
        min(case when done.quantity > 0 then done.occurred_at end) as first_at,
        max(case when done.quantity > 0 then done.occurred_at end) as last_at,
        max(case when done.quantity < 0 then done.occurred_at end) as returned_at
    from {{ ref("weighted_events", events=ref("events")) }} as done
    inner join {{ ref("user_keys") }} as users on done.user_id = users.user_id
    inner join {{ ref("item_keys") }} as items on done.item_id = items.item_id
    cross join {{ ref("clock") }} as clock
    group by users.user_key, items.item_key
)

select
    users.user_id,
    summed.* exclude (returned_at) replace (  -- noqa: RF02
        case when summed.returned_at < summed.first_at then 0 else summed.returned end as returned
    )
from summed
inner join {{ ref("user_keys") }} as users on summed.user_key = users.user_key
order by summed.user_key
