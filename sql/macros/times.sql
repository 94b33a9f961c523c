{# Reading the column rated_at. No cast sees text that it could misread: DuckDB's drops PM, or a zone. #}

{# A number as a time in one `form`, or NULL if it lies outside that form's years. No two forms overlap. #}
{% macro number_as_time(number, form) -%}
    {%- if form == "unix" -%}
        -- From 1973 to 2286, in seconds, milliseconds, microseconds or nanoseconds.
        make_timestamp(cast(
            case
                when {{ number }} between 1e8 and 1e10 then {{ number }} * 1e6
                when {{ number }} between 1e11 and 1e13 then {{ number }} * 1e3
                when {{ number }} between 1e14 and 1e16 then {{ number }}
                when {{ number }} between 1e17 and 1e19 then {{ number }} / 1e3
            end as bigint
        ))
    {%- elif form == "spreadsheet" -%}
        -- The days from 1970 to 2099.
        case
            when {{ number }} between 25569 and 73050
                then timestamp '1899-12-30' + to_seconds(round({{ number }} * 86400))
        end
    {%- elif form == "count" -%}
        case when {{ number }} between 0 and 1e8 then make_timestamp(cast({{ number }} * 1e6 as bigint)) end
    {%- elif form -%}
        {#- The digits of a date, in the format `form`. #}
        {%- set scale = 10 ** (form | length - 2) -%}
        case
            when {{ number }} between {{ 1900 * scale }} and {{ 2100 * scale }} and {{ number }} = floor({{ number }})
                then try_strptime(cast(cast({{ number }} as bigint) as varchar), '{{ form }}')
        end
    {%- else -%}
        cast(null as timestamp)
    {%- endif -%}
{%- endmacro %}

{# The usual form, which a plain cast reads rightly and quickly. #}
{% macro is_iso_time() -%}
    regexp_full_match(rated_at, '\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z| UTC)?)?')
{%- endmacro %}

{# Any other text, cut into its date, its time of day, AM or PM, its zone, and a year that follows those. #}
{% macro time_parts() -%}
    regexp_extract(
        trim(regexp_replace(rated_at, '[\s\x{a0}\x{202f}]+', ' ', 'g')),
        '(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(.*?)'
        || '(?:(?:T|,? (?:at |- )?)(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?|\d{6}) ?(?:([ap])\.?m\.?)?'
        || ' ?([a-z][\w/+:-]*|[+-][\d:]+(?: utc)?)?(?: \(.*\))?( \d{4})?)?$',
        ['day', 'clock', 'half', 'zone', 'year']
    )
{%- endmacro %}

{# Whether `parts` has a date in digits whose year comes last. #}
{% macro is_local_date() -%}
    regexp_full_match(parts.day, '\d\d?[./ -]+\d\d?[./ -]+(\d\d|\d{4})\.?')
{%- endmacro %}

{# Such a date, read in one `order`, such as "%d/%m". #}
{% macro as_local_date(order) -%}
    try_strptime(regexp_replace(rtrim(parts.day, '.'), '[./ -]+', '/', 'g'), ['{{ order }}/%y', '{{ order }}/%Y'])
{%- endmacro %}

{# A date that can be read one way only. #}
{% macro as_clear_date() -%}
    case
        when regexp_matches(parts.day || parts.year, '^\d{4}|^\d\d? \d\d?, \d{4}$|\pL.*\d{4}$|^\d\d?\W+\pL+\W+\d\d$')
            then try_strptime(
                regexp_replace(
                    regexp_replace(parts.day || parts.year, '(?i)(\d)(?:st|nd|rd|th)\b|(sep)t\b', '\1\2'),
                    '[ ,./-]+', ' ', 'g'
                ),
                [
                    {% for month in ["%b", "%B"] -%}
                        '%d {{ month }} %y', '%d {{ month }} %Y', '{{ month }} %d %Y', '{{ month }} %Y',
                    {% endfor -%}
                    -- The first is that of Amazon's reviewTime.
                    '%m %d %Y', '%Y %m %d', '%Y%m%d', '%Y %m',
                ]
            )
    end
{%- endmacro %}

{# The moment in UTC that `parts` gives on a `day`. Zones such as CST and IST mean several things, and give NULL. #}
{% macro on_day(day) -%}
    {%- set hours = {
        "": 0, "Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11,
        "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    } -%}
    {%- set offset = "'(?i)(?:UTC|GMT)?([+-])(0?\\d|1[0-4]):?([0-5]\\d)?(?: UTC)?$'" -%}
    case
        when contains(parts.zone, '/')
            then timezone('UTC', try_cast(cast({{ day }} + since_midnight as varchar) || ' ' || parts.zone as timestamptz))
        else
            {{ day }} + since_midnight - to_minutes(
                case
                    {% for zone, n_hours in hours.items() -%}
                        when upper(parts.zone) = '{{ zone }}' then {{ 60 * n_hours }}
                    {% endfor -%}
                    when regexp_full_match(parts.zone, {{ offset }})
                        then
                            cast(regexp_extract(parts.zone, {{ offset }}, 1) || '1' as integer) * (
                                60 * cast(regexp_extract(parts.zone, {{ offset }}, 2) as integer)
                                + cast('0' || regexp_extract(parts.zone, {{ offset }}, 3) as integer)
                            )
                end
            )
    end
{%- endmacro %}
