{#
summary = "The only ratings that add to a shared taste, in item order."
materialized = "scratch"
#}
select * exclude (user_id, residual)
from {{ ref("_keyed_ratings") }}
where taste > 0
order by item_key, user_key
