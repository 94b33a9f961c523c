{#
summary = "A random tenth of the catalogue's available items that have a history, to be taken as new."
parameters = ["seed"]
#}
select known.item_id
from {{ ref("known_ids", side="item") }} as known
semi join {{ dataset.catalog.available }} as available on known.item_id = available.item_id
where {{ drawn_number(seed, "known.item_id") }} % 10 = 0
