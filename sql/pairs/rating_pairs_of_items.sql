{#
summary = "Statistics of a block of items with all other items or, for the `half`, with the earlier ones."
materialized = "inline"
#}
select
    this.item_key,
    other.item_key as other_item_key,
    {{ item_statistics() }}
from {{ sliced(ref(ratings)) }} as other
inner join {{ ref("block_ratings", side="item", ratings=ratings) }} as this
    on other.user_key = this.user_key{{ in_slice("other", "this.item_key") }}
where
    {% if half -%}
        other.item_key < this.item_key and other.item_key < {{ block.last }}
    {%- else -%}
        other.item_key <> this.item_key
    {%- endif %}
-- The streamed key goes first, so that the sums being added to lie side by side.
group by other.item_key, this.item_key
