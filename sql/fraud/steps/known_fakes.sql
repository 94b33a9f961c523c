{#
summary = "Users whom the shop has found to be fake."
#}
select
    user_id,
    {{ points("decisive") }} as points,
    'your verdict is that they are fake' as reason
from {{ ref("verdicts") }}
where is_fake
