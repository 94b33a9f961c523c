{#
summary = """The share that each new item takes from each of its lookalikes that users like. The closest lend \
most, and all lend less as its own history grows."""
materialized = "scratch"
#}
{#- Chosen on holdouts. The discount keeps a guess from outranking what users' histories show. -#}
{%- set sharpness, discount = 3, 0.1 %}
{#- A faint likeness lends little, even if there is no better one. -#}
{%- set damping = 0.02 %}
{%- set most_rows, fewest = 400000, 2 %}
with lenders as (
    select
        item_key,
        other_item_key as lender_key,
        power(likeness, {{ sharpness }}) as closeness
    from {{ ref("lookalikes") }}
    where has_likers
    qualify
        row_number() over (partition by item_key order by likeness desc, other_item_key asc)
        <= {{ fair_share(n_neighbors(), most_rows, fewest) }}
)

select
    lenders.item_key,
    lenders.lender_key,
    items.is_available,
    round(
        {{ discount }} * items.novelty * lenders.closeness
        / (sum(lenders.closeness) over (partition by lenders.item_key) + {{ damping }}),
        9
    ) as share
from lenders
inner join {{ ref("described_items") }} as items on lenders.item_key = items.item_key
