{#
summary = "A visitor's ratings as read: the later row wins."
parameters = ["checked"]
#}
select
    cast(item_id as varchar) as item_id,
    rating
from {{ checked }}
where problem is null and omission is null
order by file_number, line
