{#
summary = "Which items are in --items. Their columns are in `items`."
materialized = "table"
optional = true
key = ["item_id"]

[columns]
item_id = "The item's id, as text."
#}
select item_id from {{ dataset.catalog.table }}
order by item_id
