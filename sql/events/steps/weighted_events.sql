{#
summary = "The `events` that count, each with the weight of its type. A return has a quantity below 0."
parameters = ["events"]
#}
select
    given.* replace (case when types.weight < 0 then -abs(given.quantity) else given.quantity end as quantity),
    types.weight,
    types.weight = 1 as is_purchase
from {{ events }} as given
inner join {{ ref("event_weights") }} as types on {{ event_type("given.event") }} is not distinct from types.event
-- Taking something out of a cart is no return.
where types.weight <> 0 and (given.quantity > 0 or given.quantity < 0 and (types.weight = 1 or types.weight < 0))
