{#
summary = "The rows that adjusting the item pairs goes through."
materialized = "inline"
#}
with counts as (
    select
        user_key,
        count(*) as n_ratings
    from {{ ref("_keyed_ratings") }}
    group by user_key
),

changes as (
    select
        user_key,
        count(*) as n_changes
    from {{ ref("changed_ratings") }}
    group by user_key
)

select coalesce(sum(changes.n_changes * (changes.n_changes + coalesce(counts.n_ratings, 0))), 0) as n_rows
from changes
left join counts on changes.user_key = counts.user_key
