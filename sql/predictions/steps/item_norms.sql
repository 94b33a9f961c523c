{#
summary = "The denominator of each item's cosine on residuals."
materialized = "table"
key = ["item_key"]

[columns]
item_key = "The item's number."
norm = "The damped length of its weighted residuals."
#}
select
    rated.item_key,
    {{ residual_norm("rated") }} as norm
from {{ ref("keyed_ratings") }} as rated
group by rated.item_key
