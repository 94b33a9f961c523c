{#
summary = "Each user's highest `scores`, ranked by sorting them all."
parameters = ["scores"]
#}
select
    *,
    row_number() over (partition by active_user order by billionths desc, item_key asc) as rank
from {{ scores }}
qualify rank <= {{ plan.list_length }}
