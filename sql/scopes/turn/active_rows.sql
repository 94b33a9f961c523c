{#
summary = "The `rows` of the users whose turn it is."
parameters = ["rows"]
#}
select
    anyone.user_id as active_user,
    anyone.*
from {{ rows }} as anyone
inner join this_turn on anyone.user_key = this_turn.user_key
