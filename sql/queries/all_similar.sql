{#
summary = """similar_items for one item, with no end, for a filter to choose from. An item that the stored list passed \
over for a less similar one stays out, unless --max-per may have been why."""
parameters = ["item_id"]
#}
with this as (
    select item_key from {{ ref("item_keys") }}
    where item_id = {{ literal(item_id) }}
),

stored as (
    select * from {{ ref("similar_items") }}
    where item_id = {{ literal(item_id) }}
),

pairs as (
    select
        own.item_key,
        other.item_key as other_item_key,
        sum(own.preference * other.preference) as overlap
    from {{ ref("histories") }} as other
    inner join {{ ref("histories") }} as own on other.user_key = own.user_key and other.item_key <> own.item_key
    semi join this on own.item_key = this.item_key
    group by own.item_key, other.item_key
),

further as (
    {{ inline("pair_cosines", pairs="pairs") }}
    {% if dataset.catalog -%}
        union all
        select described.* from {{ ref("catalog_similarities") }} as described
        semi join this on described.item_key = this.item_key
    {%- endif %}
),

found as (
    select
        other_item_id,
        similarity
    from stored
    union all
    select
        others.item_id as other_item_id,
        further.similarity
    from further
    inner join {{ offered() }} as others on further.other_item_key = others.item_key
    where
        further.similarity > 0
        {% if not dataset.rules.max_per -%}
            and further.similarity <= (select min(stored.similarity) from stored)
        {%- endif %}
)

select
    {{ literal(item_id) }} as item_id,
    row_number() over (order by max(similarity) desc, other_item_id asc) as rank,
    other_item_id,
    max(similarity) as similarity
from found
group by other_item_id
