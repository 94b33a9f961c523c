{#
summary = "The user or item (`side`) with this `id`, as the model writes it. Failing that, 42.0 is 42."
parameters = ["side", "id"]
#}
select {{ side }}_id as id
from {{ ref(side ~ "s") }}
where cast({{ side }}_id as varchar) in ({{ literal(id) }}, {{ without_zero_decimals(literal(id)) }})
order by cast({{ side }}_id as varchar) = {{ literal(id) }} desc
limit 1
