{#
summary = "The `ids` of users as a table. Where the model's ids `are_integers`, 42.0 is 42."
parameters = ["ids", "are_integers"]
#}
select {{ without_zero_decimals("id") if are_integers else "id" }} as user_id
from unnest({{ literal(ids) }}) as listed (id)
