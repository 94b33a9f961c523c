{#
summary = "For a user and an item: each other item that the user rated, with the two items' statistics."
materialized = "inline"
#}
{% if block or shape.stores_item_pairs -%}
    select
        own.{{ user }},
        own.rating as own_rating,
        own.centered as own_centered,
        own.residual as own_residual,
        {{ weight("own") }} as own_weight,
        pairs.*
    from {{ sliced(ref("_keyed_ratings" if block else "own_ratings")) }} as own
    {% if block -%}
        inner join {{ ref("block_targets", side="item") }} as targets
            on own.user_key = targets.user_key{{ in_slice("own", "targets.item_key") }}
        inner join {{ ref("item_pairs") }} as pairs
            on
                {{ pair_key("targets.item_key", "own.item_key", shape.n_items) }}
                = {{ pair_key("pairs.item_key", "pairs.other_item_key", shape.n_items) }}
    {%- else -%}
        inner join {{ ref("item_pairs") }} as pairs on own.item_key = pairs.other_item_key
    {%- endif %}
{%- else -%}
    -- With no stored pairs, compute only those that start from this user's items.
    select
        own.user_id,
        any_value(own.rating) as own_rating,
        any_value(own.centered) as own_centered,
        any_value(own.residual) as own_residual,
        any_value(own.weight) as own_weight,
        this.item_key,
        other.item_key as other_item_key,
        {{ item_statistics() }}
    from {{ ref("own_ratings") }} as own
    inner join {{ ref("_keyed_ratings") }} as other on own.item_key = other.item_key
    inner join {{ ref("_keyed_ratings") }} as this
        on other.user_key = this.user_key and other.item_key <> this.item_key
    group by own.user_id, this.item_key, other.item_key
{%- endif %}
