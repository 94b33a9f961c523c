{#
summary = "The rows that hold a rating, with ids in their final types."
materialized = "inline"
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
from {{ ref("checked_rows") }}
where problem is null and omission is null
