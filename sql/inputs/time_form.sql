{#
summary = """How one input writes its times, which only the whole column can tell. `number_form` is the form that \
most of its numbers have, and NULL if most of its times are not numbers."""
parameters = ["cells", "kinds"]
#}
-- noqa: disable=RF03
{%- set digits = ["%Y", "%Y%m", "%Y%m%d", "%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d%H%M%S"] %}
{#- Most times in text start so, and are spared the slower tests. #}
{%- set is_year_first = "rated_at like '____-__-%'" if kinds.rated_at == "text" else "false" %}
with numbers as (
    select
        case
            when {{ is_year_first }} then null
            else coalesce(try_cast(rated_at as double), case when {{ is_blank("rated_at", kinds) }} then 0 end)
        end as number
    from {{ cells }}
),

forms as (
    select
        case
            when number is null then 'text'
            -- These stand for no time.
            when number = 0 or number = -1 then null
            -- Seconds and milliseconds of our own years, which are spared the other tests.
            when number between 1e8 and 1.9e9 or number between 1e12 and 1e13 then 'unix'
            {% for form in digits + ["unix", "spreadsheet", "count"] -%}
                when {{ number_as_time("number", form) }} is not null then '{{ form }}'
            {% endfor %}
        end as form,
        count(*) as n_times
    from numbers
    group by form
),

texts as (
    select distinct cast(rated_at as varchar) as rated_at from {{ cells }}
    where
        {% if kinds.rated_at == "text" -%}
            case when {{ is_year_first }} then false else try_cast(rated_at as double) is null end
        {%- else -%}
            false
        {%- endif %}
),

cut as (
    select
        {{ time_parts() }} as parts,
        rated_at
    from texts
),

readings as (
    select
        rated_at,
        {{ as_local_date("%d/%m") }} as day_first,
        -- Nobody writes the month first with dots.
        case when not contains(parts.day, '.') then {{ as_local_date("%m/%d") }} end as month_first
    from cut
    where {{ is_local_date() }}
)

select
    (
        select nullif(forms.form, 'text') from forms
        where forms.form is not null
        order by forms.n_times desc, forms.form = 'text' desc, forms.form = 'count' asc, forms.form asc
        limit 1
    ) as number_form,
    case
        when count(readings.month_first) > count(readings.day_first) then 'month-first'
        when count(readings.month_first) < count(readings.day_first) then 'day-first'
    end as date_order,
    min(readings.rated_at) filter (where readings.day_first <> readings.month_first) as unclear_date
from readings
