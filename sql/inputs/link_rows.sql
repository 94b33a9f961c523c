{#
summary = "The last row of each link of --network."
parameters = ["checked"]
#}
select
    cast(user_id as varchar) as truster,
    cast(item_id as varchar) as trustee,
    coalesce(rating, 1) as trust
from {{ checked }}
where problem is null and cast(user_id as varchar) <> cast(item_id as varchar)
qualify row_number() over (partition by user_id, item_id order by file_number desc, line desc) = 1
