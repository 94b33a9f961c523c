{#
summary = """The items that at least `min_users` bought together, ranked again so that no gap shows the others. \
All guests count as one user, since they may be one."""
parameters = ["min_users"]
#}
with supported as (
    select pairs.*
    from {{ ref("bought_together") }} as pairs
    inner join {{ ref("item_keys") }} as these on pairs.item_id = these.item_id
    inner join {{ ref("item_keys") }} as others on pairs.other_item_id = others.item_id
    inner join {{ ref("basket_items") }} as this on these.item_key = this.item_key
    inner join {{ ref("basket_items") }} as other
        on this.basket_key = other.basket_key and others.item_key = other.item_key
    group by all
    having count(distinct this.user_id) + max(cast(this.user_id is null as integer)) >= {{ min_users }}
)

select * replace (row_number() over (partition by item_id order by rank) as rank) from supported
