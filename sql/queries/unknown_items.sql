{#
summary = "Those of the `ids` that are no item of the model."
parameters = ["ids"]
#}
select cast(unnest({{ literal(ids) }}) as varchar) as item_id
except
select cast(item_id as varchar) as item_id from {{ ref("items") }}
order by item_id
