{#
summary = "What `audit` prints."
#}
select
    user_id,
    score,
    reason
from {{ ref("suspicious_users") }}
order by score desc, user_id asc
