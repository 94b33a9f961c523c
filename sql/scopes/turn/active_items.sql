{#
summary = "The items whose turn it is."
#}
select items.*
from {{ ref("item_keys") }} as items
inner join this_turn on items.item_key = this_turn.item_key
