{#
summary = "The items of each basket that are in enough baskets to form a pair, in item order."
materialized = "scratch"
#}
select
    lines.basket_key,
    lines.item_key
from {{ ref("basket_items") }} as lines
inner join {{ ref("basket_totals") }} as totals on lines.item_key = totals.item_key
where totals.n_baskets >= {{ fewest_baskets() }}
order by lines.item_key
