{#
summary = "The neighbours that each item's preferences are regressed on."
materialized = "scratch"
#}
{#- More would fit the noise of an item that few users like. -#}
{%- set neighbors_per_user = 4 %}
select
    cast(row_number() over (order by neighbors.item_key, neighbors.rank) as integer) as predictor,
    neighbors.item_key,
    neighbors.other_item_key,
    round(neighbors.similarity * these.length * others.length) as overlap,
    others.sum_of_squares as other_sum_of_squares,
    these.sum_of_squares
from {{ ref("item_neighbors") }} as neighbors
inner join {{ ref("item_totals") }} as these on neighbors.item_key = these.item_key
inner join {{ ref("item_totals") }} as others on neighbors.other_item_key = others.item_key
where neighbors.rank <= {{ neighbors_per_user }} * these.n_users
order by predictor
