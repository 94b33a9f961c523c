{#
summary = "All items, by how much they are liked in all. Where there are no times, it is the list for an unknown user."
materialized = "view"
key = ["rank"]

[columns]
rank = "The item's place, from 1."
item_id = "The item."
score = "From -1 to 0: the item's sum of likings as a share of the highest, less 1."
#}
select
    row_number() over (order by share desc, item_key asc) as rank,
    item_id,
    round(share - 1, 9) as score
from {{ ref("popularity") }}
order by rank
