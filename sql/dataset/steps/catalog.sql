{#
summary = "The rows of --items, also those of items that have no ratings."
materialized = "table"
optional = true
key = ["item_id"]

[columns]
item_id = "The item's id, as text."
#}
select * from {{ dataset.catalog.table }}
