{#
summary = "The `rows` of the block's users who have a pair to predict, under their keys."
parameters = ["rows", "block"]
#}
select
    own.user_key as active_user,
    own.*
from {{ rows }} as own
semi join {{ ref("block_targets") }} as targets on own.user_key = targets.user_key
where {{ within("own.user_key", block.user_keys) }}
