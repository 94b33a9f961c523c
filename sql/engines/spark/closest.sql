{#
summary = "Spark's max() keeps only one value, so it sorts."
parameters = ["sources", "group", "n"]
#}
select
    {{ group }},
    closeness,
    row_number() over (partition by {{ group }} order by closeness desc) as neighbor_rank
from {{ sources }}
qualify neighbor_rank <= {{ n }}
