{#
summary = "Each known item's number, which joins faster than an id."
materialized = "table"
key = ["item_id"]

[columns]
item_id = "The item."
item_key = "Its number, from 0 in the order of the ids."
#}
{{ numbered("item", ref("known_ids", side="item")) }}
