{#
summary = "How one input writes its times, which only the whole column can tell."
parameters = ["cells", "kinds"]
#}
with times as (
    select
        try_cast(rated_at as double) as number,
        {% if kinds.rated_at == "text" -%}
            case when number is null and {{ is_local_time() }} then rated_at end as local_text
        {%- else -%}
            cast(null as varchar) as local_text
        {%- endif %}
    from {{ cells }}
),

numbers as (
    select
        count(number) as n_numbers,
        max(number) as greatest_number,
        case
            when min(number) >= 19000101 and max(number) <= 21001231 then 'digits'
            when min(number) >= 20000 and max(number) < 80000 then 'spreadsheet'
            else 'unix'
        end as number_form
    from times
),

local_times as (
    select local_text as rated_at from times
    where local_text is not null
),

readings as (
    select
        rated_at,
        {{ as_local_time("%d/%m") }} as day_first,
        -- Nobody writes the month first with dots.
        case when not regexp_matches(rated_at, '^[0-9]+\.') then {{ as_local_time("%m/%d") }} end as month_first
    from local_times
)

select
    any_value(numbers.n_numbers) as n_numbers,
    any_value(numbers.greatest_number) as greatest_number,
    any_value(numbers.number_form) as number_form,
    case
        when count(readings.month_first) > count(readings.day_first) then 'month-first'
        when count(readings.month_first) < count(readings.day_first) then 'day-first'
    end as date_order,
    min(readings.rated_at) filter (where readings.day_first <> readings.month_first) as unclear_date
from numbers
left join readings on true
