{#
summary = "The total weight of each user's or item's (`side`) ratings."
parameters = ["side"]
#}
select
    {{ side }}_key,
    weight
from {{ ref(side ~ "_profiles") }}
