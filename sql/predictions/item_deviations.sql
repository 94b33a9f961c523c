{#
summary = "How far one item is rated above another by the users who rated both (Jiang eq. 2)."
materialized = "view"
key = ["item_id", "other_item_id"]
needs_filter = ["item_id", "other_item_id"]

[columns]
item_id = "The item being predicted."
other_item_id = "The item it is compared with."
deviation = "The weighted mean of item_id's trusted rating minus other_item_id's."
n_users = "Users who rated both."
#}
{% if plan.stored_item_statistics -%}
    select
        these_items.item_id,
        other_items.item_id as other_item_id,
        pairs.difference / pairs.pair_weight as deviation,
        cast(pairs.n_users as bigint) as n_users
    from {{ ref("item_pairs", statistics=["difference", "pair_weight", "n_users"]) }} as pairs
    inner join {{ ref("item_keys") }} as these_items on pairs.item_key = these_items.item_key
    inner join {{ ref("item_keys") }} as other_items on pairs.other_item_key = other_items.item_key
{%- else -%}
    select
        these_items.item_id,
        other_items.item_id as other_item_id,
        -- Jiang eq. 2.
        {{ deviation() }} as deviation,
        count(*) as n_users
    from {{ ref("keyed_ratings") }} as this
    inner join {{ ref("keyed_ratings") }} as other
        on this.user_key = other.user_key and this.item_key <> other.item_key
    inner join {{ ref("active_items") }} as these_items on this.item_key = these_items.item_key
    inner join {{ ref("item_keys") }} as other_items on other.item_key = other_items.item_key
    group by these_items.item_id, other_items.item_id
{%- endif %}
