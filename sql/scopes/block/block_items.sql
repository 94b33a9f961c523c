{#
summary = "The `rows` of the block's items."
parameters = ["rows", "block"]
#}
select * from {{ rows }}
where {{ within("item_key", block.item_keys) }}
