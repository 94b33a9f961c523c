{#
summary = "The `rows` of the block's items that have a pair to predict."
parameters = ["rows", "block"]
#}
select own.*
from {{ rows }} as own
semi join {{ ref("block_targets") }} as targets on own.item_key = targets.item_key
where {{ within("own.item_key", block.item_keys) }}
