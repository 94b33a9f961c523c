{#
summary = "How many baskets hold each item, and what it takes for two items to share some by chance."
materialized = "scratch"
#}
with sizes as (
    select count(*) as n_items
    from {{ ref("basket_items") }}
    group by basket_key
),

all_baskets as (
    select
        count(*) as n_all,
        -- Large baskets bring any two items together more often than their number suggests.
        sum(n_items * (n_items - 1)) / power(sum(n_items), 2) as chance
    from sizes
),

counted as (
    select
        item_key,
        count(*) as n_baskets
    from {{ ref("basket_items") }}
    group by item_key
)

select
    counted.*,
    all_baskets.*,
    -- Each item is tried against all others. At this bar, under one item in 100 gets a companion by chance.
    ln(100 * count(*) over ()) as least_surprise
from counted
cross join all_baskets
