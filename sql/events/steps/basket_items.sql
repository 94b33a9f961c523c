{#
summary = "The items that were bought in each basket, but for those that were returned."
materialized = "scratch"
#}
{#- A larger basket is a stock order, whose pairs say nothing and would take most of the time. -#}
{%- set largest_basket = 1000 %}
with returned as (
    select
        pairs.user_id,
        pairs.item_key
    from {{ ref("event_pairs") }} as pairs
    where pairs.returned > 0 and {{ kept_share("pairs") }} = 0
),

lines as not materialized (
    select
        bought.user_id,
        bought.basket_id,
        items.item_key
    from {{ ref("weighted_events", events=ref("events")) }} as bought
    inner join {{ ref("item_keys") }} as items on bought.item_id = items.item_id
    anti join returned on bought.user_id = returned.user_id and items.item_key = returned.item_key
    where
        bought.is_purchase and bought.quantity > 0 and bought.basket_id is not null
        and {{ teaches("bought.user_id") }}
),

-- Some shops number each customer's orders from 1.
baskets as (
    select
        user_id,
        basket_id,
        cast(row_number() over () as integer) as basket_key
    from lines
    group by user_id, basket_id
    having count(*) <= {{ largest_basket }}
)

select distinct
    baskets.basket_key,
    baskets.user_id,
    lines.item_key
from lines
inner join baskets on lines.user_id is not distinct from baskets.user_id and lines.basket_id = baskets.basket_id
