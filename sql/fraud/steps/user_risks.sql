{#
summary = "Every user's points, and the risk that they come to. A verdict overrides both."
materialized = "scratch"
#}
{#- Points fall to a quarter for a user whose share of genuine company is this far above the usual one. -#}
{%- set quartering_excess = 0.1 %}
with totals as (
    select
        user_id,
        sum(points) as points
    from {{ ref("signs") }}
    group by user_id
),

scores as (
    select
        coalesce(company.user_id, verdicts.user_id) as user_id,
        verdicts.is_fake,
        greatest(0, company.genuine_share - median(company.genuine_share) over ()) as genuine_excess,
        case
            when verdicts.is_fake then totals.points
            when not verdicts.is_fake then 0
            else coalesce(totals.points, 0) / power(1 + genuine_excess / {{ quartering_excess }}, 2)
        end as points
    from {{ ref("company") }} as company
    -- A verdict also holds for a user who has only events.
    full outer join {{ ref("verdicts") }} as verdicts on company.user_id = verdicts.user_id
    left join totals on coalesce(company.user_id, verdicts.user_id) = totals.user_id
)

select
    user_id,
    -- Rounded, since parallel sums differ between runs.
    round(points, 5) as score,
    case when is_fake then 1 else score / (score + {{ points("decisive") }}) end as risk,
    score >= {{ points("decisive") }} as is_flagged
from scores
