{#
summary = """One input's cells as typed values, with the reason why a row cannot be used. Absent columns are left out. \
`kinds` says what the cells of each column hold: integer, number, time, text or nothing."""
parameters = [
    "cells", "file_number", "kinds", "attributes", "layout", "times", "anonymous", "whole_ids", "has_thumbs",
    "has_decimal_comma",
]
#}
{%- macro shown(column) -%}
    '"' || left({{ without_zero_decimals(column) }}, 40) || '"'
{%- endmacro %}

{#- Doubles are exact up to here. #}
{%- macro is_count(number) -%}
    {{ number }} between 0 and 1e15 and {{ number }} = floor({{ number }})
{%- endmacro %}

{#- How databases write NULL. #}
{%- set no_id = "\\N" if layout.skips_missing_ids else "" %}
{#- Of a yes and a no count, an empty one is 0. #}
{%- set has_yes_and_no = kinds.unhelpful_votes != "nothing" and kinds.helpful_votes != "nothing" %}
{%- set has_total = kinds.total_votes != "nothing" %}
{#- Amazon's files of 2023 have negative counts, which do no harm without a total. #}
{%- set is_helpful = "(" ~ is_count("helpful") ~ " and (total >= 0 or not " ~ is_vote_pair(kinds) ~ "))"
    ~ " or (helpful < 0 and total is null and unhelpful is null and not " ~ is_vote_pair(kinds) ~ ")" %}
{#- Databases write these for no time. #}
{%- set is_no_time = "regexp_full_match(cast(rated_at as varchar), '(0|-1)(\\.0)?|0000-00-00[ 0:]*')" %}
{%- set is_time = "parsed_time >= '0001-01-01' and parsed_time < '10000-01-01'" %}
{%- set not_a_count = "is not a whole number of 0 or more" %}
{%- set checks = [
    ("rating", layout.nouns.rating, "isfinite(stars)", "is not a finite number"),
    ("helpful_votes", "vote count", is_helpful, not_a_count),
    ("unhelpful_votes", "vote count", is_count("unhelpful"), not_a_count),
    ("total_votes", "vote count", is_count("total"), not_a_count),
    ("quantity", "quantity", "abs(units) <= 1e15", "is not a number from -1e15 to 1e15"),
    ("rated_at", "time", "case when " ~ is_time ~ " then true else " ~ is_no_time ~ " end",
        "is not a clear date or time, or not in the form of the others"),
] %}
with numbers as (
    select
        *,
        {{ as_id("user_id", kinds, whole_ids, no_id) }} as parsed_user,
        {{ as_id("item_id", kinds, whole_ids, no_id) }} as parsed_item,
        -- In a rating a comma is a decimal mark; in a count it groups thousands.
        {{ as_thumb("rating") if has_thumbs else as_number("rating", kinds, ",", ".") }} as stars,
        {% if has_decimal_comma -%}
            try_cast(translate(quantity, ',. ', '.') as double) as units,
        {%- else -%}
            {{ as_number("quantity", kinds, "[, ]([0-9]{3})", "\\1") }} as units,
        {%- endif %}
        {% for count in ["helpful", "total", "unhelpful"] -%}
            case
                {% if kinds.helpful_votes == "text" and count != "unhelpful" -%}
                    when {{ is_vote_pair(kinds) }} then {{ part_of_votes(loop.index) }}
                {%- endif %}
                when true then nullif({{ as_number(count ~ "_votes", kinds, "[, ]([0-9]{3})", "\\1") }}, 'nan')
            end as {{ count }},
        {% endfor %}
    from {{ ref("timed_cells", cells=cells, kinds=kinds, times=times) }}
)

select
    {{ file_number }} as file_number,
    line,
    parsed_user as user_id,
    parsed_item as item_id,
    case when isfinite(stars) then stars end as rating,
    {% if has_yes_and_no and not has_total -%}
        try_cast(coalesce(helpful, 0 * unhelpful) as bigint) as helpful_votes,
        try_cast(coalesce(total, helpful + unhelpful, helpful, unhelpful) as bigint) as total_votes,
    {%- elif kinds.helpful_votes != "nothing" or has_total -%}
        try_cast(
            case when helpful >= 0 then helpful when total >= unhelpful then total - unhelpful end as bigint
        ) as helpful_votes,
        try_cast(total as bigint) as total_votes,
    {%- endif %}
    {% if kinds.rated_at != "nothing" -%}
        case when {{ is_time }} then parsed_time end as rated_at,
    {%- endif %}
    {% if kinds.quantity != "nothing" -%}
        case when isfinite(units) then units end as quantity,
    {%- endif %}
    {% for column in ["basket_id", "event"] if kinds[column] != "nothing" -%}
        {{ as_id(column, kinds, [], no_id) if kinds[column] == "text" else column }} as {{ column }},
    {% endfor %}
    {% for column in attributes %}{{ column }}, {% endfor %}
    {% if anonymous -%}
        list_contains({{ literal(anonymous) }}, cast(parsed_user as varchar))
        or list_contains({{ literal(anonymous) }}, cast(user_id as varchar)) as is_anonymous,
    {%- endif %}
    {% if times.is_unclear %}month_first_at,{% endif %}
    case
        when problem is not null then cast(problem as varchar)
        {% for side in ["user", "item"] if kinds[side ~ "_id"] != "nothing" -%}
            {% set complaint = "the " ~ layout.nouns[side ~ "_id"] ~ " is empty" -%}
            {% if side == "item" or not layout.has_guests -%}
                when parsed_{{ side }} is null then {{ literal(none if layout.skips_missing_ids else complaint) }}
            {%- endif %}
        {% endfor -%}
        {% if kinds.event != "nothing" and layout.skips_missing_ids -%}
            when {{ is_blank("event", kinds) }} then 'the event type is empty'
        {% endif -%}
        {% for column, value, is_right, complaint in checks if kinds[column] != "nothing" -%}
            when not coalesce({{ is_right }}, false) and not {{ is_blank(column, kinds) }}
                then 'the {{ value }} ' || {{ shown(column) }} || ' {{ complaint }}'
        {% endfor -%}
        {% for column, type in attributes.items() if "DATE" in type or "TIMESTAMP" in type -%}
            -- As text, since the date may lie in a list or a struct.
            when
                {{ column }} is not null and coalesce(
                    regexp_matches(try(cast({{ column }} as varchar)), '\binfinity\b|\(BC\)|\d{5}-\d\d-\d\d'), true
                )
                then 'a date lies outside the years 1 to 9999'
        {% endfor %}
    end as problem
from numbers
