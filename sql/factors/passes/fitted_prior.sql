{#
summary = "The rows of factor_prior, from the `table` that a fit ends with."
parameters = ["table"]
#}
select
    term,
    intercept,
    slope,
    penalty[:] as penalty,
    doubt_penalty[:] as doubt_penalty
from {{ table }}
order by term
