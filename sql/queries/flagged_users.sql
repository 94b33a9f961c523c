{#
summary = "What `audit` prints: ring by ring, and the most suspicious first."
#}
with flagged as (
    select * from {{ ref("suspicious_users") }}
    union all by name
    -- A file of format 1 has no such column.
    select cast(null as integer) as ring
    where false
)

select
    user_id,
    score,
    ring,
    reason
from flagged
order by ring asc nulls last, score desc, user_id asc
