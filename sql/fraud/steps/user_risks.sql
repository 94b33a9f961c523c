{#
summary = "Every user's risk of being a fake reviewer."
materialized = "scratch"
#}
select
    users.user_id,
    coalesce(flagged.score / (1 + flagged.score), 0) as risk
from {{ ref("user_counts") }} as users
left join {{ ref("suspicious_users") }} as flagged on users.user_id = flagged.user_id
