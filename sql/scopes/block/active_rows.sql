{#
summary = "The `rows` of the block's users, under their keys, which join faster than ids."
parameters = ["rows", "block"]
#}
select
    user_key as active_user,
    *
from {{ rows }}
where {{ within("user_key", block.user_keys) }}
