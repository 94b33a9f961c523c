{#
summary = "Internal: the denominators of each item's cosines."
materialized = "table"
key = ["item_key"]

[columns]
item_key = "The item's number."
norm = "The damped length of its weighted residual_steps."
total_taste = "The sum of its squared tastes."
n_fans = "Users with a taste for it."
#}
select
    rated.item_key,
    {{ residual_norm("rated", "residual_steps", "variance_in_steps") }} as norm,
    sum(rated.taste * rated.taste) as total_taste,
    count(*) filter (where rated.taste > 0) as n_fans
from {{ ref("_keyed_ratings") }} as rated
group by rated.item_key
