{#
summary = "Statistics of a block of items with all other items or, for the `half`, with the earlier ones."
materialized = "inline"
#}
select
    this.item_key,
    other.item_key as other_item_key,
    {{ item_statistics() }}
from {{ ref(ratings) }} as other
inner join {{ ref("block_ratings", side="item", ratings=ratings) }} as this on other.user_key = this.user_key
where
    {% if half -%}
        other.item_key < this.item_key and other.item_key < {{ block.last }}
    {%- else -%}
        other.item_key <> this.item_key
    {%- endif %}
group by this.item_key, other.item_key
