{#
summary = "The rows that hold a rating, with ids in their final types."
parameters = ["checked", "user_type", "item_type"]
#}
select
    file_number,
    line,
    cast(user_id as {{ user_type }}) as user_id,
    cast(item_id as {{ item_type }}) as item_id,
    rating,
    helpful_votes,
    total_votes,
    rated_at,
    month_first_at
from {{ checked }}
where problem is null and omission is null
