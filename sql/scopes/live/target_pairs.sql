{#
summary = "The users and items to predict for: every item, for each active user."
#}
select
    users.active_user,
    items.item_key
from {{ ref("active_users") }} as users
cross join {{ ref("item_keys") }} as items
