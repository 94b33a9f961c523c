{#
summary = "Users who rate in lockstep with others. Their points come from the company that they keep."
#}
select
    user_id,
    0 as points,
    printf(
        'they and %d other %s rate the same little-known items alike, far beyond chance',
        n_partners, case when n_partners = 1 then 'account' else 'accounts' end
    ) as reason
from {{ ref("lockstep") }}
