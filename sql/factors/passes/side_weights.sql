{#
summary = "The users or items (`side`) that have a trusted rating, with the total weight of those."
parameters = ["side"]
#}
select
    {{ side }}_key as key,
    weight
from {{ ref(side ~ "_profiles") }}
where weight > 0
order by key
