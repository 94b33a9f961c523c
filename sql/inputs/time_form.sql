{#
summary = """How one input writes its times, which only the whole column can tell. `number_form` is the form that \
most of its numbers have, and NULL if most of its times are not numbers."""
parameters = ["cells", "kinds"]
#}
{%- set digits = ["%Y", "%Y%m", "%Y%m%d", "%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d%H%M%S"] %}
with forms as (
    select
        case
            when number is null then 'text'
            -- Most files have these, and are spared the other tests.
            when number between 1e8 and 1.9e9 or number between 1e12 and 1e13 then 'unix'
            {% for form in digits + ["unix", "spreadsheet", "count"] -%}
                when {{ number_as_time("number", form) }} is not null then '{{ form }}'
            {% endfor %}
        end as form,
        count(*) as n_times
    from (
        select try_cast(rated_at as double) as number from {{ cells }}
        where not {{ is_blank("rated_at", kinds) }}
    )
    -- These stand for no time.
    where number is null or number not in (0, -1)
    group by form
),

cut as (
    select
        {{ time_parts() }} as parts,
        rated_at
    from (
        select distinct cast(rated_at as varchar) as rated_at from {{ cells }}
        where {% if kinds.rated_at == "text" %}regexp_matches(rated_at, '^[\pL\s,]*\d\d?[./ -]'){% else %}false{% endif %}
    )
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
