{#
summary = "Each method's errors over all folds, the best first."
materialized = "inline"
#}
select
    method,
    cast(sum(n_test) as bigint) as n_test,
    sum(absolute) / sum(n_test) as mae,
    sqrt(sum(squared) / sum(n_test)) as rmse,
    sum(n_covered) / sum(n_test) as coverage,
    cast(sum(n_covered) as bigint) as n_covered,
    sum(covered_absolute) / nullif(sum(n_covered), 0) as covered_mae,
    sqrt(sum(covered_squared) / nullif(sum(n_covered), 0)) as covered_rmse,
    sum(seconds) as seconds
from {{ ref("fold_errors") }}
group by method
order by round(rmse, 9), method
