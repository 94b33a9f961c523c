{#
summary = """One input's cells as typed values, with the reason why a row cannot be used. \
`kinds` says what the cells of each column hold: integer, number, time, text or nothing."""
materialized = "inline"
#}
{%- macro as_id(column) -%}
    {%- if kinds[column] == "integer" -%}
        cast({{ column }} as bigint)
    {%- elif kinds[column] == "number" -%}
        nullif(regexp_replace(cast({{ column }} as varchar), '\.0$', ''), 'nan')
    {%- else -%}
        case when trim(cast({{ column }} as varchar)) <> '' then cast({{ column }} as varchar) end
    {%- endif -%}
{%- endmacro %}

{%- macro is_blank(column) -%}
    {%- if kinds[column] == "text" -%}
        coalesce(lower(trim({{ column }})) in ('', 'nan', 'na', 'n/a', '#n/a', 'null', 'none', '\n'), true)
    {%- elif kinds[column] == "number" -%}
        coalesce(isnan(cast({{ column }} as double)), true)
    {%- else -%}
        {{ column }} is null
    {%- endif -%}
{%- endmacro %}

{#- In a rating a comma is a decimal mark; in a count it groups thousands. -#}
{%- macro as_number(column, pattern, replacement) -%}
    {%- if kinds[column] == "text" -%}
        coalesce(
            try_cast({{ column }} as double),
            try_cast(regexp_replace({{ column }}, '{{ pattern }}', '{{ replacement }}', 'g') as double)
        )
    {%- else -%}
        try_cast({{ column }} as double)
    {%- endif -%}
{%- endmacro %}

{#- Seconds past the year 5000 can only be milliseconds, and so on. -#}
{%- macro from_epoch(count) -%}
    try(make_timestamp(cast(
        case
            when abs({{ count }}) < 1e11 then {{ count }} * 1e6
            when abs({{ count }}) < 1e14 then {{ count }} * 1e3
            when abs({{ count }}) < 1e17 then {{ count }}
            else {{ count }} / 1e3
        end as bigint
    )))
{%- endmacro %}

{%- macro quoted(column) -%}
    '"' || left(cast({{ column }} as varchar), 40) || '"'
{%- endmacro %}
with numbers as (
    select
        *,
        {{ as_id("user_id") }} as parsed_user,
        {{ as_id("item_id") }} as parsed_item,
        {{ as_number("rating", ",", ".") }} as stars,
        {{ as_number("helpful_votes", "[, ]([0-9]{3})", "\\1") }} as helpful,
        {{ as_number("total_votes", "[, ]([0-9]{3})", "\\1") }} as total,
        try_cast(rated_at as {% if kinds.rated_at == "time" %}timestamp{% else %}double{% endif %}) as moment
    from {{ ref("cells") }}
),

timed as (
    select
        *,
        {% if kinds.rated_at == "time" -%}
            moment as parsed_time
        {%- else -%}
            case
                when moment is not null then {{ from_epoch("moment") }}
                {% if kinds.rated_at == "text" -%}
                    when regexp_matches(rated_at, '^[0-9]{4}.*:.*[+-][0-9:]+$')
                        then timezone('UTC', try_cast(rated_at as timestamptz))
                    when regexp_matches(rated_at, '^[0-9]{4}') then try_cast(rated_at as timestamp)
                {%- endif %}
            end as parsed_time
        {%- endif %}
    from numbers
)

select
    {{ file_number }} as file_number,
    line,
    parsed_user as user_id,
    parsed_item as item_id,
    case when isfinite(stars) then stars end as rating,
    try_cast(helpful as bigint) as helpful_votes,
    try_cast(total as bigint) as total_votes,
    parsed_time as rated_at,
    {% for column in extras %}{{ column }}, {% endfor %}
    case
        when problem is not null then cast(problem as varchar)
        {% if "user_id" in required %}when parsed_user is null then 'the {{ nouns.user_id }} is empty'{% endif %}
        when parsed_item is null then 'the {{ nouns.item_id }} is empty'
        when not isfinite(coalesce(stars, 'nan')) and not {{ is_blank("rating") }}
            then 'the {{ nouns.rating }} ' || {{ quoted("rating") }} || ' is not a finite number'
        {% for column, count in [("helpful_votes", "helpful"), ("total_votes", "total")] -%}
            when
                not coalesce({{ count }} between 0 and 1e15 and {{ count }} = floor({{ count }}), false)
                and not {{ is_blank(column) }}
                then 'the vote count ' || {{ quoted(column) }} || ' is not a whole number of 0 or more'
        {% endfor -%}
        when parsed_time is null and not {{ is_blank("rated_at") }}
            then 'the time ' || {{ quoted("rated_at") }} || ' is neither a date nor a Unix time'
    end as problem
from timed
