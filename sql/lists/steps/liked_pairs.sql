{#
summary = """How much the same users of `histories` like two items: the dot product of their preferences. \
It pairs a block of items with all others, or only with the earlier ones `below` a key."""
parameters = ["histories"]
defaults = { below = false }
#}
select
    this.item_key,
    other.item_key as other_item_key,
    sum(this.preference * other.preference) as overlap
from {{ histories }} as other
inner join {{ ref("block_items", rows=histories) }} as this on other.user_key = this.user_key
where {{ is_partner("item_key", below) }}
group by other.item_key, this.item_key
