{#
summary = "What the visitor has rated."
#}
select
    active_user,
    item_key
from {{ ref("visitor_ratings") }}
union
select
    active_user,
    item_key
from {{ ref("own_rows", rows=ref("untrusted_ratings")) }}
