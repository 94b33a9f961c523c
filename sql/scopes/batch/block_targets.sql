{#
summary = "The targets in the block."
parameters = ["block"]
#}
select * from {{ ref("targets") }}
where {{ within("user_key", block.user_keys) }} and {{ within("item_key", block.item_keys) }}
