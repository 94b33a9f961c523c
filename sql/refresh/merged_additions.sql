{#
summary = "The `added` pairs, and those that the `matched` incoming ratings add or change."
parameters = ["added", "matched"]
#}
with changed as (
    select
        cast(user_id as varchar) as user_id,
        cast(item_id as varchar) as item_id,
        is_after_date
    from {{ matched }}
    where is_change and not is_superseded
)

select * from changed
union all
select added.*
from {{ added }} as added
anti join changed on added.user_id = changed.user_id and added.item_id = changed.item_id
