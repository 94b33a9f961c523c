{#
summary = "A visitor's ratings as read: the later row wins."
materialized = "inline"
#}
select
    cast(checked.item_id as varchar) as item_id,
    checked.rating,
    cast(checked.item_id as varchar) in (
        select cast(items.item_id as varchar) from {{ ref("items") }} as items
    ) as is_known
from {{ ref("checked_rows") }} as checked
where checked.problem is null and checked.omission is null
qualify row_number() over (partition by checked.item_id order by checked.file_number desc, checked.line desc) = 1
