{#
summary = "The rows of factor_prior, from the `table` that a fit ends with, for `n` terms."
parameters = ["table", "n"]
#}
select
    term,
    intercept,
    slope,
    cast(penalty as double[{{ n }}]) as penalty,
    cast(doubt_penalty as double[{{ n }}]) as doubt_penalty
from {{ table }}
order by term
