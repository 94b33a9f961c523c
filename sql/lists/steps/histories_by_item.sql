{#
summary = "The histories of the items that get neighbours, in item order, so that pairs are summed while they are in cache."
materialized = "scratch"
#}
select
    liked.user_key,
    liked.item_key,
    liked.preference
from {{ ref("histories") }} as liked
semi join {{ ref("item_totals") }} as items on liked.item_key = items.item_key
where liked.preference > 0
order by liked.item_key, liked.user_key
