{#
summary = "The `test` events but for those that a model has `stored`, with the same user, item and time."
parameters = ["test", "stored"]
#}
select test.*
from {{ test }} as test
anti join {{ stored }} as known
    on
        cast(test.user_id as varchar) is not distinct from cast(known.user_id as varchar)
        and cast(test.item_id as varchar) = cast(known.item_id as varchar)
        and test.occurred_at = known.occurred_at
