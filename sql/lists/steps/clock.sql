{#
summary = "One row on the times in the data, but for those of flagged users. It is all NULL if there are none."
materialized = "table"

[columns]
now = "The latest time."
half_life = "The median age of a rating or an event, in microseconds. Recency and trends are measured in it."
held_out_from = "Where the latest tenth of them starts, on which the strength of trends is chosen."
#}
{%- set minute = 60000000 %}
with times as (
    {% for name in dataset.tables -%}
        select {{ "rated_at" if name == "ratings" else "occurred_at" }} as moment from {{ ref(name) }}
        where {{ teaches("user_id") }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

-- Far fewer rows to sort than the times themselves.
minutes as (
    select
        min(moment) as first_at,
        max(moment) as last_at,
        count(*) as n_times
    from times
    where moment is not null
    group by divide(epoch_us(moment), {{ minute }})
),

placed as (
    select
        *,
        sum(n_times) over (order by last_at desc) / sum(n_times) over () as share_since
    from minutes
)

select
    max(last_at) as now,
    case
        when now is not null
            then greatest({{ minute }}, epoch_us(now) - epoch_us(max(first_at) filter (where share_since > 0.5)))
    end as half_life,
    max(first_at) filter (where share_since >= 0.1) as held_out_from
from placed
