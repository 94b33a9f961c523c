{#
summary = "The items that each ring of flagged users pushes or sinks."
materialized = "table"
key = ["ring", "item_id", "is_pushed"]

[columns]
ring = "The ring, as in suspicious_users."
item_id = "The item."
is_pushed = "True if they give it the highest rating, and false if the lowest."
n_users = "The ring's users who do."
#}
select
    ring,
    item_id,
    extreme > 0 as is_pushed,
    count(*) as n_users
from {{ ref("ring_ratings") }}
group by ring, item_id, extreme
order by ring asc, n_users desc, item_id asc, is_pushed desc
