{#
summary = "The order in which a view goes through all items."
#}
select
    item_key,
    item_key as place
from {{ ref("item_keys") }}
