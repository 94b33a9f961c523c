{#
summary = "The neighbours that each item's preferences are regressed on."
materialized = "scratch"
#}
{#- More would fit the noise of an item that few users like. -#}
{%- set neighbors_per_user = 4 %}
select
    cast(row_number() over (order by item_key, rank) as integer) as predictor,
    item_key,
    other_item_key,
    overlap,
    other_sum_of_squares + {{ ridge_penalty() }} as diagonal,
    sum_of_squares
from {{ ref("neighbor_overlaps") }}
where rank <= {{ neighbors_per_user }} * n_users
order by predictor
