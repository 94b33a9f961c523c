{#
summary = "Ratings that the same user replaced: the latest by `time` wins, then the later row."
materialized = "inline"
#}
with repeated as (
    select
        user_id,
        item_id
    from {{ ref("usable_rows") }}
    group by user_id, item_id
    having count(*) > 1
)

select usable.*
from {{ ref("usable_rows") }} as usable
semi join repeated on usable.user_id = repeated.user_id and usable.item_id = repeated.item_id
qualify row_number() over (
    partition by usable.user_id, usable.item_id
    order by {{ time }} desc nulls last, usable.file_number desc, usable.line desc
) > 1
