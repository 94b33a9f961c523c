{#
summary = "For each new item, the items that the catalogue describes most like it."
materialized = "table"
optional = true
blocks = "lookalike_blocks"
pairwise = false
parameters = ["block"]
key = ["item_key", "other_item_key"]

[columns]
item_key = "The new item's number."
other_item_key = "The number of the item that is like it."
has_likers = "Whether any user likes that one. Those that are liked are chosen apart from the others."
likeness = "From 0 to 1: the cosine of their terms, or its mean with that of their embeddings."
#}
{%- set most_rows, fewest = 2000000, 10 %}
with new_items as (
    select item_key from {{ ref("described_items") }}
    where novelty > 0 and {{ within("item_key", block.item_keys) }}
),

products as (
    select
        this.item_key,
        other.item_key as other_item_key,
        other.has_likers,
        this.weight * other.weight as product
    from {{ ref("term_weights") }} as this
    semi join new_items on this.item_key = new_items.item_key
    inner join {{ ref("term_holders") }} as other on this.term = other.term
    where {{ within("this.item_key", block.item_keys) }}
    {% if dataset.catalog.embedding -%}
        union all
        select
            this.item_key,
            other.item_key as other_item_key,
            other.has_likers,
            cast(1e8 * greatest(0, list_inner_product(this.vector, other.vector)) as integer) as product
        from {{ ref("unit_embeddings") }} as this
        semi join new_items on this.item_key = new_items.item_key
        inner join {{ ref("embedding_cells") }} as cells on this.item_key = cells.item_key
        inner join {{ ref("cell_members") }} as other on cells.cell = other.cell
        where {{ within("this.item_key", block.item_keys) }}
    {%- endif %}
),

cosines as (
    select
        item_key,
        has_likers,
        {{ with_key("cast(sum(product) as bigint)", "other_item_key") }} as closeness
    from products
    where item_key <> other_item_key
    group by item_key, other_item_key, has_likers
),

nearest as (
    {{ inline("nearest", sources="cosines", group="item_key, has_likers", n=n_neighbors()) }}
)

select
    item_key,
    source_key as other_item_key,
    has_likers,
    least(1, round(10 * affinity / {{ 2 if dataset.catalog.embedding else 1 }}, 6)) as likeness
from nearest
where likeness > 0 and neighbor_rank <= {{ fair_share(n_neighbors(), most_rows, fewest) }}
order by item_key
