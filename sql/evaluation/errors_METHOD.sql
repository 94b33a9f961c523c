{#
summary = "The errors of METHOD on one fold, against the raw ratings, as sums that add up over folds."
materialized = "inline"
#}
with misses as (
    select
        abs(prediction - rating) as miss,
        not is_fallback as is_covered
    from {{ ref("scored_" ~ method.name) }}
)

select
    count(*) as n_test,
    sum(miss) as absolute,
    sum(miss * miss) as squared,
    count(*) filter (where is_covered) as n_covered,
    coalesce(sum(miss) filter (where is_covered), 0) as covered_absolute,
    coalesce(sum(miss * miss) filter (where is_covered), 0) as covered_squared
from misses
