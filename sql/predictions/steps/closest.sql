{#
summary = "The `n` highest values of `closeness` in each `group` of `sources`, found without sorting the rest."
parameters = ["sources", "group", "n"]
#}
select
    {{ group }},
    unnest(max(closeness, {{ n }})) as closeness,
    unnest(range(1, len(max(closeness, {{ n }})) + 1)) as neighbor_rank
from {{ sources }}
group by {{ group }}
