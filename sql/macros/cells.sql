{# Reading one cell, whose column holds the kind of value that `kinds` gives. #}

{% macro as_id(column, kinds, whole_ids) -%}
    {%- if kinds[column] == "integer" -%}
        cast({{ column }} as bigint)
    {%- elif kinds[column] == "number" -%}
        nullif({{ without_zero_decimals(column) }}, 'nan')
    {%- elif column in whole_ids -%}
        nullif({{ without_zero_decimals(column) }}, '')
    {%- else -%}
        -- The first test spares nearly all ids the slow second one.
        case
            when cast({{ column }} as varchar) between '!' and '~' then cast({{ column }} as varchar)
            when trim(cast({{ column }} as varchar)) <> '' then cast({{ column }} as varchar)
        end
    {%- endif -%}
{%- endmacro %}

{% macro is_blank(column, kinds) -%}
    {%- if kinds[column] == "text" -%}
        coalesce(lower(trim({{ column }})) in ('', 'nan', 'nat', 'na', 'n/a', '#n/a', 'null', 'none', '\n'), true)
    {%- elif kinds[column] == "number" -%}
        coalesce(isnan(cast({{ column }} as double)), true)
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

{# A date in digits whose year comes last, read in one `order`, such as "%d/%m". #}
{% macro as_local_time(order) -%}
    try_strptime(
        regexp_replace(rated_at, '^([0-9]+)[./-]([0-9]+)[./-]([0-9]+),?', '\1/\2/\3'),
        [
            {% for year in ["%y", "%Y"] -%}
                {% for time in ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"] -%}
                    '{{ order }}/{{ year }}{{ time }}',
                {% endfor %}
            {%- endfor %}
        ]
    )
{%- endmacro %}

{% macro is_local_time() -%}
    regexp_matches(rated_at, '^[0-9]{1,2}[./-][0-9]{1,2}[./-]')
{%- endmacro %}
