{#
summary = "The list of a `listing`, popular or trending, within --max-per."
parameters = ["listing"]
#}
with kept as (
    select * from {{ ref("item_ranking", listing=listing) }} as items
    {{ max_per_clause(none, "items", "items.score desc, items.item_key asc") }}
)

select
    row_number() over (order by score desc, item_key asc) as rank,
    item_id,
    score
from kept
order by rank
