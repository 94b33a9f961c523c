{#
summary = "The errors of a `method` on one fold, against the raw ratings, as sums for each user."
materialized = "scratch"
parameters = ["method"]
#}
with misses as (
    select
        hash(cast(scored.user_id as varchar)) as user_hash,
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
    user_hash,
    activity,
    is_covered,
    count(*) as n_test,
    sum(miss) as absolute,
    sum(miss * miss) as squared
from misses
group by user_hash, activity, is_covered
