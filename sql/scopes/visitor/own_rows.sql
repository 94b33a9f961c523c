{#
summary = "The stored `rows` of the known user, if any, whose id is in the session variable `visitor_id`."
parameters = ["rows"]
#}
select
    -1 as active_user,
    own.*
from {{ rows }} as own
semi join {{ ref("user_keys") }} as users
    on own.user_key = users.user_key and cast(users.user_id as varchar) = cast(getvariable('visitor_id') as varchar)
