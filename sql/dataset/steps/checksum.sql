{#
summary = "A number that changes with any of the `rows`, whatever their order. Their `kind` is ratings or events."
parameters = ["rows", "kind"]
#}
{%- set columns = rating_columns("given") if kind == "ratings" else event_columns() %}
select cast(sum(hash(hash({{ columns }}))) as varchar) as checksum
from {{ rows }} as given
