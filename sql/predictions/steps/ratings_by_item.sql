{#
summary = "The keyed ratings in item order, so that each item's pairs are summed while they are in cache."
materialized = "scratch"
#}
select * exclude (user_id, centered)
from {{ ref("keyed_ratings") }}
order by item_key, user_key
