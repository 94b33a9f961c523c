{#
summary = "How many baskets two items share, in one direction, if they share enough."
materialized = "scratch"
scope = "block"
blocks = "basket_blocks"
dense = true
parameters = ["block"]
#}
select
    this.item_key,
    other.item_key as other_item_key,
    count(*) as n_baskets
from {{ ref("basket_lines") }} as other
inner join {{ ref("block_items", rows=ref("basket_lines")) }} as this on other.basket_key = this.basket_key
where {{ is_partner("item_key", block.item_keys.last) }}
group by other.item_key, this.item_key
having count(*) >= {{ fewest_baskets() }}
