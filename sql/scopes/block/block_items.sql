{#
summary = "The `rows` of the block's items."
parameters = ["rows", "block"]
#}
select * from {{ rows }}
where item_key {{ within(block.items) }}
