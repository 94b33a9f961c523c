{#
summary = "An id in the `catalog` that is no plain integer, if there is one."
parameters = ["catalog"]
#}
select min(item_id) as item_id from {{ catalog }}
where not {{ is_plain_integer("item_id") }}
