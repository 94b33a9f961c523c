{#
summary = "The `statistics` of a block of items with all other items, or only with the earlier ones `below` a key."
parameters = ["statistics"]
defaults = { below = false, rows = "ratings_by_item" }
#}
select
    this.item_key,
    other.item_key as other_item_key,
    {% for name in statistics -%}
        {{ item_statistic(name) }} as {{ name }},
    {% endfor %}
from {{ ref(rows) }} as other
inner join {{ ref("block_items", rows=ref(rows)) }} as this on other.user_key = this.user_key
where {{ is_partner("item_key", below) }}
-- The streamed key goes first, so that the sums being added to lie side by side.
group by other.item_key, this.item_key
