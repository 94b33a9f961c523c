{#
summary = "Any item, or none if the query is answered in turns."
#}
select items.*
from {{ ref("item_keys") }} as items
inner join {{ ref("admitted", side="item") }} as admitted on items.item_key = admitted.item_key
