{#
summary = "The rows that one `fold` holds out, or those that it trains on."
materialized = "inline"
#}
select * exclude (fold)
from {{ ref("folds") }}
where fold {{ "=" if held_out else "<>" }} {{ fold }}
