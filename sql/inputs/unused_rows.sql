{#
summary = "Every row that is bad, rightly left out, or `superseded` for this `reason`, as in the relation skipped_rows."
parameters = ["checked", "superseded", "file_names"]
defaults = { reason = "replaced by a later rating" }
#}
with skipped as (
    select
        * exclude (problem, omission),
        -- A cell that is in the wrong column may hold a name or a review.
        coalesce(regexp_replace(problem, ' ".*"', '', 's'), omission) as reason
    from {{ checked }}
    where problem is not null or omission is not null
    union all by name
    select
        *,
        '{{ reason }}' as reason
    from {{ superseded }}
)

select
    cast({{ literal(file_names) }}[file_number + 1] as varchar) as file,
    line,
    reason,
    cast(user_id as varchar) as user_id,
    cast(item_id as varchar) as item_id,
    rating,
    helpful_votes,
    total_votes,
    case when month_first_at is null then rated_at end as rated_at
from skipped
order by file_number, line
