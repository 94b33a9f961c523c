{#
summary = "Ratings that the same user replaced: the latest by `time` wins, then the later row."
parameters = ["checked", "time", "user_type", "item_type"]
#}
{%- set usable = ref("usable_rows", checked=checked, user_type=user_type, item_type=item_type) %}
-- Sorting one short number is much faster than grouping. Pairs that merely share a hash are told apart below.
with sorted_pairs as (
    select cast(hash(user_id, item_id) >> 32 as uinteger) as pair_hash
    from {{ usable }}
    order by pair_hash
),

-- DuckDB documents that an empty window keeps the order of its rows.
neighbors as (
    select
        pair_hash,
        lag(pair_hash) over () as previous_hash
    from sorted_pairs
),

repeated as (
    select pair_hash from neighbors
    where pair_hash = previous_hash
)

select usable.*
from {{ usable }} as usable
semi join repeated on hash(usable.user_id, usable.item_id) >> 32 = repeated.pair_hash
qualify
    row_number() over (
        partition by usable.user_id, usable.item_id
        order by {{ time }} desc nulls last, usable.file_number desc, usable.line desc
    ) > 1
