{#
summary = "The users and items of an input that lists pairs to predict."
materialized = "inline"
#}
select
    file_number,
    line,
    user_id,
    item_id
from {{ ref("checked_rows") }}
where problem is null
