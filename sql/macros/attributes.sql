{# Text as a value of the `kind` of an --items column, or NULL if it is not one. #}
{% macro as_kind(text, kind) -%}
    {%- if kind == "bigint" -%}
        case when {{ is_plain_integer(text) }} then try_cast({{ text }} as bigint) end
    {%- elif kind == "double" -%}
        case
            -- A leading 0 marks a code, and 1,000 could be read two ways.
            when regexp_full_match({{ text }}, '-?(0|[1-9][0-9]{0,14})(\.[0-9]+|,[0-9]{1,2})?')
                then cast(replace({{ text }}, ',', '.') as double)
        end
    {%- elif kind == "boolean" -%}
        case when lower({{ text }}) in ('true', 'false', 'yes', 'no') then try_cast({{ text }} as boolean) end
    {%- elif kind == "date" -%}
        case when regexp_full_match({{ text }}, '[1-9][0-9]{3}(-[0-9]{2}){2}') then try_cast({{ text }} as date) end
    {%- elif kind == "float[]" -%}
        -- A list of whole numbers is more likely one of codes than an embedding.
        case when {{ text }} like '[%.%]' then try_cast({{ text }} as float[]) end
    {%- else -%}
        {{ text }}
    {%- endif -%}
{%- endmacro %}

{% macro has_value(text) -%}
    lower({{ text }}) not in ('', 'na', 'n/a', 'nan', 'null')
{%- endmacro %}
