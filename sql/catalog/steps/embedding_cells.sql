{#
summary = """The two landmarks nearest to each item's embedding. Landmarks are items drawn by chance, and a small \
catalogue has only one, so that all its items are compared."""
materialized = "scratch"
#}
{%- set most_pairs = 20000000 %}
with counts as (
    select
        count(*) as n_items,
        count(*) filter (where items.novelty > 0) as n_new,
        -- Past the root, finding each item's landmarks would be most of the work.
        ceil(least(sqrt(2 * n_new), 2 * n_new * n_items / {{ most_pairs }})) as n_landmarks  -- noqa: RF02
    from {{ ref("unit_embeddings") }} as embedded
    inner join {{ ref("described_items") }} as items on embedded.item_key = items.item_key
),

landmarks as materialized (
    select
        item_key as cell,
        vector
    from {{ ref("unit_embeddings") }}
    qualify
        row_number() over (order by hash(item_key))
        <= (select counts.n_landmarks from counts)
),

closeness as (
    select
        embedded.item_key,
        {{ rank_key("(1 + list_inner_product(embedded.vector, landmarks.vector))", "landmarks.cell") }} as closeness
    from {{ ref("unit_embeddings") }} as embedded
    cross join landmarks
),

nearest as (
    {{ inline("nearest", sources="closeness", group="item_key", n=2) }}
)

select
    item_key,
    source_key as cell,
    neighbor_rank = 1 as is_home,
    (select count(*) from landmarks) as n_cells
from nearest
