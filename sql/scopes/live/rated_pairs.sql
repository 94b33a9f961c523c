{#
summary = "What the active users have rated, trusted or not."
#}
-- Not from `ratings`, which a client's own temporary table of that name would stand in for.
select
    active_user,
    item_key
from {{ ref("active_ratings") }}
union all
select
    active_user,
    item_key
from {{ ref("active_rows", rows=ref("untrusted_ratings")) }}
