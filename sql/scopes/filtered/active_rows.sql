{#
summary = "The `rows` of anyone, as in the live scope, or of nobody if the query is answered in turns."
parameters = ["rows"]
#}
select
    user_id as active_user,
    *
from {{ rows }}
where (select not in_turns from route)
