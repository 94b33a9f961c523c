{#
summary = "Blocks of new items with about equally many pairs to compare."
#}
{%- set pairs_per_block = 3000000 %}
with term_sizes as (
    select
        term,
        count(*) as n_pairs
    from {{ ref("term_holders") }}
    group by term
),

pairs as (
    select
        own.item_key,
        term_sizes.n_pairs
    from {{ ref("term_weights") }} as own
    inner join term_sizes on own.term = term_sizes.term
    {% if dataset.catalog.embedding -%}
        union all
        select
            item_key,
            count(*) filter (where is_home) over (partition by cell) as n_pairs
        from {{ ref("embedding_cells") }}
    {%- endif %}
),

costs as (
    select
        pairs.item_key,
        sum(pairs.n_pairs) as cost
    from pairs
    semi join {{ ref("described_items") }} as items on pairs.item_key = items.item_key and items.novelty > 0
    group by pairs.item_key
),

assigned as (
    select
        *,
        {{ block_number("item_key", pairs_per_block) }} as block_number
    from costs
)

select
    'item' as side,
    min(item_key) as first_key,
    max(item_key) as last_key,
    sum(cost) as n_rows
from assigned
group by block_number
order by block_number
