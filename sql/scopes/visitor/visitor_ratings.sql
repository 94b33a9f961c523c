{#
summary = "The visitor's new ratings and, for a known user, the trusted ones that those do not replace."
#}
select * from {{ ref("new_ratings") }}
union all
select
    own.active_user,
    own.item_key,
    own.rating,
    own.weight
from {{ ref("own_rows", rows=ref("keyed_ratings")) }} as own
anti join {{ ref("new_ratings") }} as given on own.item_key = given.item_key
