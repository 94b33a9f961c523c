{#
summary = "The neighbours that each item's tastes are regressed on: at most 4 for each of its fans."
materialized = "scratch"
#}
select
    cast(row_number() over (order by neighbors.item_key, neighbors.rank) as integer) as predictor,
    neighbors.item_key,
    neighbors.other_item_key,
    round(
        neighbors.similarity * {{ taste_length("these.total_taste") }} * {{ taste_length("others.total_taste") }}
    ) as shared_taste,
    others.total_taste as other_total_taste,
    these.total_taste
from {{ ref("item_neighbors") }} as neighbors
inner join {{ ref("_item_norms") }} as these on neighbors.item_key = these.item_key
inner join {{ ref("_item_norms") }} as others on neighbors.other_item_key = others.item_key
where neighbors.rank <= 4 * these.n_fans
order by predictor
