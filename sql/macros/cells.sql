{# Reading one cell, whose column holds the kind of value that `kinds` gives. #}

{% macro as_id(column, kinds, whole_ids, no_id) -%}
    {%- if kinds[column] == "integer" -%}
        {{ column }}
    {%- elif column in whole_ids -%}
        nullif(nullif({{ without_zero_decimals(column) }}, ''), '{{ no_id }}')
    {%- else -%}
        -- The second test spares nearly all ids the slow third one.
        case
            when {{ column }} = '{{ no_id }}' then null
            when {{ column }} between '!' and '~' then {{ column }}
            when trim({{ column }}) <> '' then {{ column }}
        end
    {%- endif -%}
{%- endmacro %}

{% macro is_blank_text(text) -%}
    coalesce(lower(trim({{ text }})) in ('', 'nan', 'nat', 'na', 'n/a', '#n/a', 'null', 'none', '\n'), true)
{%- endmacro %}

{% macro is_blank(column, kinds) -%}
    {%- if kinds[column] == "text" -%}
        {{ is_blank_text(column) }}
    {%- elif kinds[column] == "number" -%}
        coalesce(isnan({{ column }}), true)
    {%- else -%}
        {{ column }} is null
    {%- endif -%}
{%- endmacro %}

{# Text that is no number as it stands gets a second try, with `pattern` replaced. #}
{% macro as_number(column, kinds, pattern, replacement) -%}
    {%- if kinds[column] == "text" -%}
        coalesce(
            try_cast({{ column }} as double),
            try_cast(regexp_replace({{ column }}, '{{ pattern }}', '{{ replacement }}', 'g') as double)
        )
    {%- else -%}
        try_cast({{ column }} as double)
    {%- endif -%}
{%- endmacro %}

{# A thumb up as 1, and a thumb down as 0. #}
{% macro as_thumb(text) -%}
    case
        when lower({{ text }}) in ('true', 't', 'yes', 'y', 'recommended') then 1e0
        when lower({{ text }}) in ('false', 'f', 'no', 'n', 'not recommended') then 0e0
    end
{%- endmacro %}

{# Amazon writes both vote counts in one field, as [1, 4] or 1/4. #}
{% macro part_of_votes(number) -%}
    try_cast(regexp_extract(helpful_votes, '^[\[(]? *(-?[0-9]+) *[,/] *(-?[0-9]+) *[\])]?$', {{ number }}) as double)
{%- endmacro %}

{% macro is_vote_pair(kinds) -%}
    {%- if kinds.helpful_votes == "text" and kinds.total_votes == "nothing" -%}
        regexp_matches(helpful_votes, '^[\[(]|/')
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}
