{#
summary = "The list for an unknown user: all items, by how much they are liked in all."
materialized = "view"
key = ["rank"]

[columns]
rank = "The item's place, from 1."
item_id = "The item."
score = "From -1 to 0: the score that the item has for a user with no evidence for it."
#}
select
    rank,
    item_id,
    score
from {{ ref("popularity") }}
