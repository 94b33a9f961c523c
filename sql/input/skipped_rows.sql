{#
summary = "Every input row that is not in ratings, and why."
materialized = "table"

[columns]
file = "The name of the input."
line = "The line in a text file; otherwise the row number."
reason = "Why the row was left out."
user_id = "The row's user, as text."
item_id = "The row's item, as text."
rating = "The row's rating, if it is a finite number."
helpful_votes = "The row's helpful votes."
total_votes = "The row's total votes."
rated_at = "The row's time."
#}
with skipped as (
    select
        * exclude (problem, omission),
        -- A cell that is in the wrong column may hold a name or a review.
        coalesce(regexp_replace(problem, ' ".*"', '', 's'), omission) as reason
    from {{ ref("checked_rows") }}
    where problem is not null or omission is not null
    union all by name
    select
        *,
        'replaced by a later rating' as reason
    from {{ ref("superseded") }}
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
{% if is_update -%}
    -- Without repeats, since an update may run twice.
    union
    select * from {{ ref("previous_skipped_rows") }}
    order by all
{%- else -%}
    order by file_number, line
{%- endif %}
