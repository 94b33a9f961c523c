{#
summary = "What the input holds: its counts, its first bad row, and whether its ids are integers."
materialized = "inline"
#}
with checked as (
    select
        *,
        problem is null and not is_unrated as is_usable
    from {{ ref("checked_rows") }}
)

select
    count(*) as n_read,
    count(problem) as n_bad,
    count(*) filter (where is_usable) as n_usable,
    min((file_number, line, problem)) filter (where problem is not null) as first_bad,
    count(*) filter (where is_usable and helpful_votes > total_votes) as n_overvoted,
    bool_and(not is_usable or {{ is_plain_integer("user_id") }}) as integer_users,
    bool_and(not is_usable or {{ is_plain_integer("item_id") }}) as integer_items
from checked
