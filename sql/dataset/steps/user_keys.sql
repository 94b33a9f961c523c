{#
summary = "Each known user's number, which joins faster than an id."
materialized = "table"
key = ["user_id"]

[columns]
user_id = "The user."
user_key = "Their number, from 0 in the order of the ids."
#}
{{ numbered("user", ref("known_ids", side="user")) }}
