{#
summary = "One row of NULLs, which gives the types of the ids to the views that are computed on demand."
materialized = "table"

[columns]
user_id = "NULL, as a user's id."
item_id = "NULL, as an item's id."
#}
select
    max(users.user_id) as user_id,
    max(items.item_id) as item_id
from {{ ref("user_keys") }} as users
cross join {{ ref("item_keys") }} as items
where false
