{#
summary = "The targets in the block."
parameters = ["block"]
#}
select * from {{ ref("targets") }}
where user_key {{ within(block.users) }} and item_key {{ within(block.items) }}
