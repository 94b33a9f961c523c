{#
summary = "The stored `rows` of the known user, if any, whose id is in the session variable `visitor_id`."
parameters = ["rows"]
#}
select
    -1 as active_user,
    own.*
from {{ rows }} as own
where own.user_key = (
    select max(users.user_key) from {{ ref("user_keys") }} as users
    where cast(users.user_id as varchar) = cast(getvariable('visitor_id') as varchar)
)
