{#
summary = "The errors of a `method` on one fold, as sums for each band of user activity."
parameters = ["method"]
#}
select
    activity,
    is_covered,
    cast(sum(n_test) as bigint) as n_test,
    sum(absolute) as absolute,
    sum(squared) as squared
from {{ ref("user_errors", method=method) }}
group by activity, is_covered
