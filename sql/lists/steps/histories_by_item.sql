{#
summary = "The histories in item order, so that each item's pairs are summed while they are in cache."
materialized = "scratch"
#}
select
    user_key,
    item_key,
    preference
from {{ ref("histories") }}
order by item_key, user_key
