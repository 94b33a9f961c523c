{#
summary = """The cells of `rows` whose columns have types. `positions` has each column's place in them, \
and `kinds` what it holds. Some types need more than a cast: lists, narrow floats and nanoseconds."""
parameters = ["rows", "positions", "kinds", "joined", "in_nanoseconds", "narrow_floats"]
#}
{%- macro converted(cell, column) -%}
    {%- if kinds[column] == "nothing" -%}
        cast(null as tinyint)
    {%- elif column in in_nanoseconds -%}
        make_timestamp(epoch_ns({{ cell }}) // 1000)
    {%- elif kinds[column] == "time" -%}
        case when isfinite({{ cell }}) then make_timestamp(epoch_us({{ cell }})) else cast({{ cell }} as timestamp) end
    {%- elif kinds[column] == "integer" -%}
        cast({{ cell }} as bigint)
    {%- elif column in narrow_floats -%}
        {#- By way of text, 3.7 in 32 bits stays 3.7. -#}
        cast(cast({{ cell }} as varchar) as double)
    {%- elif column in joined -%}
        array_to_string({{ cell }}, '/')
    {%- elif kinds[column] == "text" -%}
        cast({{ cell }} as varchar)
    {%- else -%}
        {{ cell }}
    {%- endif -%}
{%- endmacro %}
select
    {% for column in kinds -%}
        {{ converted("cell_" ~ positions.get(column), column) }} as {{ column }},
    {% endfor %}
from {{ rows }}
    as cells (cell_{{ range(positions.values() | max + 1) | join(", cell_") }})
