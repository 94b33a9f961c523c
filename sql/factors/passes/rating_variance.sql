{#
summary = "The weighted variance of the trusted ratings, kept above 0."
#}
select
    greatest({{ epsilon() }}, sum(rated.weight * power(rated.rating - overall.mean, 2)) / sum(rated.weight))
        as variance
from {{ ref("keyed_ratings") }} as rated
cross join {{ ref("overall") }} as overall
