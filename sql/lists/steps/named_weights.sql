{#
summary = "The item weights, with the id of the item that each points to."
#}
select
    weights.*,
    items.item_id as other_item_id
from {{ list_weights() }} as weights
inner join {{ ref("item_keys") }} as items on weights.other_item_key = items.item_key
