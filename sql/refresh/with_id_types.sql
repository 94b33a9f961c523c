{#
summary = "The `rows` with ids of these `types`."
parameters = ["rows", "types"]
#}
select * replace (cast(user_id as {{ types.user }}) as user_id, cast(item_id as {{ types.item }}) as item_id)
from {{ rows }}
