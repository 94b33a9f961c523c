{#
summary = "The `incoming` verdicts, and the `stored` ones on other users."
parameters = ["incoming", "stored"]
#}
select * from {{ incoming }}
union all
select stored.*
from {{ stored }} as stored
anti join {{ incoming }} as incoming on stored.user_id = incoming.user_id
