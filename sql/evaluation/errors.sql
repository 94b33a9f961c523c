{#
summary = "The errors of a `method` on one fold, against the raw ratings, as sums for each band of user activity."
parameters = ["method"]
#}
with misses as (
    select
        abs(scored.prediction - scored.rating) as miss,
        not scored.is_fallback as is_covered,
        case
            {% for least in [200, 100, 50, 20, 10, 5] -%}
                when counts.n_ratings >= {{ least }} then {{ least }}
            {% endfor -%}
            else 0
        end as activity
    from {{ ref("predicted_requests", method=method) }} as scored
    left join {{ ref("user_keys") }} as users on scored.user_key = users.user_key
    left join {{ ref("user_counts") }} as counts on users.user_id = counts.user_id
)

select
    activity,
    is_covered,
    count(*) as n_test,
    sum(miss) as absolute,
    sum(miss * miss) as squared
from misses
group by activity, is_covered
