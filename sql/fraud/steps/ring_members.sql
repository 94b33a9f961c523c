{#
summary = "Users who rate in lockstep with others."
#}
select
    user_id,
    {{ points("weak") }} * suspicion as points,
    printf(
        'they rate the same little-known items as %d other %s, and alike, far beyond chance',
        n_partners, case when n_partners = 1 then 'account' else 'accounts' end
    ) as reason
from {{ ref("lockstep") }}
