{#
summary = "What the users being predicted for have rated, trusted or not."
materialized = "inline"
#}
select
    user_id,
    item_id
from {{ ref("visitor_ratings" if visitor else "ratings") }}
