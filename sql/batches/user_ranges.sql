{#
summary = "Ranges of users with an about equal sum of `cost`, an expression over their n_items."
parameters = ["cost"]
#}
{#- Each block scans all item weights or all items, so it must do many times more than that. -#}
{%- set budget = [plan.block_rows, 16 * n_neighbors() | int * sizes.n_items] | max %}
with costs as (
    select
        user_key,
        user_id,
        {{ cost }} as cost
    from {{ ref("user_sizes") }}
),

assigned as (
    select
        *,
        {{ block_number("user_key", budget) }} as block_number
    from costs
)

select
    'user' as side,
    min(user_key) as first_key,
    max(user_key) as last_key,
    sum(cost) as n_rows,
    min(user_id) as first_id,
    max(user_id) as last_id
from assigned
group by block_number
order by block_number
