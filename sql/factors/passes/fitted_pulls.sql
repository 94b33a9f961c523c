{#
summary = "The rows of implicit_factors, from the `table` that a fit ends with, for `n` terms."
parameters = ["table", "n"]
#}
select
    key as item_key,
    cast(pull as float[{{ n }}]) as pull,
    doubt
from {{ table }}
order by key
