{#
summary = """For a user and an item, the `sources` (of one `side`) with the highest `closeness`, a rank_key(). \
Nothing else is carried through the ranking, which makes it several times faster."""
materialized = "inline"
#}
with lists as (
    select
        {{ user }},
        item_key,
        max(closeness, {{ [neighbor_counts | max, shape["n_" ~ side ~ "s"]] | min }}) as closest
    from {{ sources }}
    group by {{ user }}, item_key
),

ranked as (
    select
        {{ user }},
        item_key,
        unnest(closest) as closeness,
        unnest(range(1, len(closest) + 1)) as neighbor_rank
    from lists
)

select
    {{ user }},
    item_key,
    cast({{ key_of("closeness") }} as integer) as source_key,
    {{ score_of("closeness") }} as affinity,
    neighbor_rank
from ranked
