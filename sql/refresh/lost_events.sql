{#
summary = "How many of the `added` events that a model still has `stored` are not among the `incoming` ones."
parameters = ["stored", "added", "incoming"]
#}
select
    count(*) as n_lost,
    min(
        coalesce('user ' || cast(added.user_id as varchar), 'a guest') || ', item ' || cast(added.item_id as varchar)
    ) as example
from {{ added }} as added
semi join {{ stored }} as stored on {{ same_event("added", "stored") }}
anti join {{ incoming }} as incoming on {{ same_event("added", "incoming") }}
