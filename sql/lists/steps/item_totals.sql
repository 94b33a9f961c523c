{#
summary = "The size of each item's preferences."
materialized = "scratch"
#}
select
    item_key,
    count(*) as n_users,
    sum(preference * preference) as sum_of_squares,
    {{ damped_length("sum(preference * preference)") }} as length
from {{ ref("histories") }}
group by item_key
