{#
summary = """One input's cells as typed values, with the reason why a row cannot be used. Absent columns are left out. \
`kinds` says what the cells of each column hold: integer, number, time, text or nothing."""
parameters = ["cells", "file_number", "source", "layout", "times", "whole_ids"]
#}
{%- set kinds, nouns = source.kinds, layout.nouns %}
{%- macro shown(column) -%}
    '"' || left(cast({{ column }} as varchar), 40) || '"'
{%- endmacro %}

{%- macro from_number() -%}
    {%- if times.number_form == "digits" -%}
        try_strptime(cast(cast(moment as bigint) as varchar), '%Y%m%d')
    {%- elif times.number_form == "spreadsheet" -%}
        timestamp '1899-12-30' + to_seconds(round(moment * 86400))
    {%- else -%}
        -- Seconds past the year 5000 can only be milliseconds, and so on.
        make_timestamp(try_cast(
            case
                when moment between -6e10 and 1e11 then moment * 1e6
                when abs(moment) < 1e14 then moment * 1e3
                when abs(moment) < 1e17 then moment
                when abs(moment) < 1e20 then moment / 1e3
            end as bigint
        ))
    {%- endif -%}
{%- endmacro %}

{%- set is_total = "total between 0 and 1e15 and total = floor(total)" %}
{%- set is_helpful = "helpful between 0 and 1e15 and helpful = floor(helpful)" %}
{%- set not_a_count = "is not a whole number of 0 or more" %}
{%- set checks = [
    ("rating", nouns.rating, "isfinite(stars)", "is not a finite number"),
    ("helpful_votes", "vote count", is_helpful ~ " and (total >= 0 or not " ~ is_vote_pair(kinds) ~ ")", not_a_count),
    ("total_votes", "vote count", is_total, not_a_count),
    ("rated_at", "time", "year(parsed_time) between 1 and 9999", "is neither a date nor a Unix time"),
] %}
with numbers as (
    select
        *,
        {{ as_id("user_id", kinds, whole_ids) }} as parsed_user,
        {{ as_id("item_id", kinds, whole_ids) }} as parsed_item,
        -- In a rating a comma is a decimal mark; in a count it groups thousands.
        {{ as_number("rating", kinds, ",", ".") }} as stars,
        {% for column, count in [("helpful_votes", "helpful"), ("total_votes", "total")] -%}
            case
                {% if kinds.helpful_votes == "text" -%}
                    when {{ is_vote_pair(kinds) }} then {{ part_of_votes(loop.index) }}
                {%- endif %}
                when true then {{ as_number(column, kinds, "[, ]([0-9]{3})", "\\1") }}
            end as {{ count }},
        {% endfor -%}
        try_cast(rated_at as {% if kinds.rated_at == "time" %}timestamp{% else %}double{% endif %}) as moment
    from {{ cells }}
),

timed as (
    select
        *,
        {% if kinds.rated_at == "time" -%}
            moment as parsed_time
        {%- else -%}
            case
                when moment is not null then {{ from_number() }}
                {% if kinds.rated_at == "text" -%}
                    when regexp_matches(rated_at, '^[0-9]{4}.*:.*[+-][0-9:]+$')
                        then timezone('UTC', try_cast(rated_at as timestamptz))
                    when regexp_matches(rated_at, '^[0-9]{4}')
                        then coalesce(try_cast(rated_at as timestamp), try_strptime(rated_at, '%Y.%m.%d'))
                    when {{ is_local_time() }}
                        then {{ as_local_time("%m/%d" if times.date_order == "month-first" else "%d/%m") }}
                    else
                        try_strptime(
                            regexp_replace(rated_at, '[ ,-]+', ' ', 'g'),
                            ['%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y', '%m %d %Y']
                        )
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
    {% if kinds.helpful_votes != "nothing" or kinds.total_votes != "nothing" -%}
        try_cast(helpful as bigint) as helpful_votes,
        try_cast(total as bigint) as total_votes,
    {%- endif %}
    {% if kinds.rated_at != "nothing" -%}
        case when year(parsed_time) between 1 and 9999 then parsed_time end as rated_at,
    {%- endif %}
    {% for column in source.extras %}{{ column }}, {% endfor %}
    {% if source.anonymous %}cast(user_id as varchar) = {{ literal(source.anonymous) }} as is_anonymous,{% endif %}
    {% if times.is_unclear -%}
        case when {{ is_local_time() }} then {{ as_local_time("%m/%d") }} end as month_first_at,
    {%- endif %}
    case
        when problem is not null then cast(problem as varchar)
        {% if "user_id" in layout.required | map(attribute="column") %}when parsed_user is null then 'the {{ nouns.user_id }} is empty'{% endif %}
        when parsed_item is null then 'the {{ nouns.item_id }} is empty'
        {% for column, value, is_right, complaint in checks if kinds[column] != "nothing" -%}
            when not coalesce({{ is_right }}, false) and not {{ is_blank(column, kinds) }}
                then 'the {{ value }} ' || {{ shown(column) }} || ' {{ complaint }}'
        {% endfor %}
    end as problem
from timed
