{#
summary = "Each item's neighbours, with the overlap of their preferences and its damped cosine."
#}
select
    neighbors.item_key,
    neighbors.other_item_key,
    neighbors.rank,
    round(neighbors.affinity / others.leaning * these.length * others.length) as overlap,
    round(overlap / (these.length * others.length), 9) as similarity,
    these.n_users,
    these.sum_of_squares,
    others.sum_of_squares as other_sum_of_squares
from {{ ref("item_neighbors") }} as neighbors
inner join {{ ref("item_totals") }} as these on neighbors.item_key = these.item_key
inner join {{ ref("item_totals") }} as others on neighbors.other_item_key = others.item_key
