{#
summary = """In each `group` of `sources`, the `n` with the highest `closeness`, a rank_key(). \
Nothing else is carried through the ranking, which makes it several times faster."""
parameters = ["sources", "group", "n"]
#}
with ranked as (
    {{ inline("closest", sources=sources, group=group, n=n) }}
)

select
    {{ group }},
    cast({{ key_of("closeness") }} as integer) as source_key,
    {{ score_of("closeness") }} as affinity,
    neighbor_rank
from ranked
