{#
summary = "The distinct known pairs to predict."
materialized = "scratch"
#}
select distinct
    user_key,
    item_key
from {{ ref("requests") }}
where user_key is not null and item_key is not null
