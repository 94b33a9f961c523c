{#
summary = "For each item, up to 50 available items that the same users like. New items go by the catalogue."
materialized = "table"
key = ["item_id", "rank"]

[columns]
item_id = "The item."
rank = "The other item's place, from 1."
other_item_id = "The similar item."
similarity = "From 0 to 1: the cosine of their likings, damped where they have few, or else their likeness."
#}
select
    these.item_id,
    row_number() over (
        partition by neighbors.item_key order by neighbors.similarity desc, neighbors.other_item_key asc
    ) as rank,
    others.item_id as other_item_id,
    neighbors.similarity
from {{ ref("similar_pairs") }} as neighbors
inner join {{ ref("item_keys") }} as these on neighbors.item_key = these.item_key
inner join {{ ref("item_keys") }} as others on neighbors.other_item_key = others.item_key
{% if dataset.catalog %}qualify rank <= {{ n_neighbors() }}{% endif %}
order by neighbors.item_key, rank
