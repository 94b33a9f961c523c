{#
summary = """The usable rows that are not `superseded`, as ratings. A date that could have the day or the month first \
is not in rated_at, but has both readings beside it."""
parameters = ["checked", "superseded", "user_type", "item_type"]
#}
select
    usable.user_id,
    usable.item_id,
    usable.rating,
    usable.helpful_votes,
    usable.total_votes,
    case when usable.month_first_at is null then usable.rated_at end as rated_at,
    case when usable.month_first_at is not null then usable.rated_at end as day_first_at,
    usable.month_first_at,
    usable.file_number,
    usable.line
from {{ ref("usable_rows", checked=checked, user_type=user_type, item_type=item_type) }} as usable
anti join {{ superseded }} as superseded
    on usable.file_number = superseded.file_number and usable.line = superseded.line
