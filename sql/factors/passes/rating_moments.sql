{#
summary = "The weighted mean of the trusted ratings, and their variance, kept above 0."
#}
select
    any_value(overall.mean) as mean,
    greatest({{ epsilon() }}, sum(rated.weight * power(rated.rating - overall.mean, 2)) / sum(rated.weight))
        as variance
from {{ ref("keyed_ratings") }} as rated
cross join {{ ref("overall") }} as overall
