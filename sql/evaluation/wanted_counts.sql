{#
summary = "How many of the wanted items are new to their user, and how many they have had."
parameters = ["kind"]
#}
select
    count(*) filter (where not is_seen) as n_new,
    count(*) filter (where is_seen) as n_again
from {{ ref("wanted_items", kind=kind) }}
