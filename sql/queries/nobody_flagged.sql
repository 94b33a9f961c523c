{#
summary = "What `audit` prints for a model with no ratings."
#}
select
    user_id,
    risk as score,
    '' as reason
from {{ ref("users") }}
where false
