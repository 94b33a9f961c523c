{#
summary = "The users and items to predict for: the block's targets."
#}
select
    user_key as active_user,
    item_key
from {{ ref("block_targets") }}
