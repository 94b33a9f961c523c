{#
summary = "The errors of METHOD on one fold, against the raw ratings, as sums for each band of user activity."
materialized = "inline"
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
    from {{ ref("scored_" ~ method.name) }} as scored
    left join {{ ref("_user_profiles") }} as profiles on scored.user_key = profiles.user_key
    left join {{ ref("user_counts") }} as counts on profiles.user_id = counts.user_id
)

select
    activity,
    is_covered,
    count(*) as n_test,
    sum(miss) as absolute,
    sum(miss * miss) as squared
from misses
group by activity, is_covered
