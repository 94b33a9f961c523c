{#
summary = "How a rating becomes a liking."
materialized = "table"
needs = ["ratings"]

[columns]
bottom = "The highest rating that is no liking."
top = "The lowest rating that is a full liking."
is_counts = "True if the ratings look like quantities, in which case any above 0 is a full liking."
#}
with scale as (
    -- Scales start at 1 or lower, even if nobody gave less than 4. A single value is the top of one.
    select
        high,
        case when low < high then least(low, 1) else high - 1 end as low
    from {{ ref("rating_scale") }}
),

quarters as (
    select
        high,
        low + (high - low) / 4 as lower_quarter,
        high - (high - low) / 4 as upper_quarter
    from scale
),

-- Opinions are spread over their scale. Quantities crowd just above 0, and a few large ones stretch it.
shape as (
    select
        count(*) filter (where rated.rating > 0 and rated.rating <= quarters.lower_quarter) > count(*) / 2
        and count(*) filter (where rated.rating >= quarters.upper_quarter) <= count(*) / 10 as is_counts,
        min(rated.rating) filter (where rated.rating > 0) as least_count
    from {{ ref("ratings") }} as rated
    cross join quarters
)

select
    case when shape.is_counts then 0 else quarters.lower_quarter end as bottom,
    case when shape.is_counts then shape.least_count else quarters.high end as top,
    shape.is_counts
from quarters
cross join shape
