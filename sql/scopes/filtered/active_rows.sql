{#
summary = "The `rows` of anyone, as in the live scope, or of nobody if the query is answered in turns."
parameters = ["rows"]
#}
select
    anyone.user_id as active_user,
    anyone.*
from {{ rows }} as anyone
inner join {{ ref("admitted", side="user") }} as admitted on anyone.user_key = admitted.user_key
