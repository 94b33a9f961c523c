{#
summary = """The cells of the Parquet files that match `path`. `positions` has each column's place in them, \
and `kinds` what it holds. Some types need more than a cast: lists, narrow floats and nanoseconds."""
materialized = "inline"
#}
{%- macro converted(cell, column) -%}
    {%- if kinds[column] == "nothing" -%}
        cast(null as tinyint)
    {%- elif column in in_nanoseconds -%}
        make_timestamp(epoch_ns({{ cell }}) // 1000)
    {%- elif kinds[column] == "time" -%}
        make_timestamp(epoch_us({{ cell }}))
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
from read_parquet({{ literal(path) }}, binary_as_string = true, hive_partitioning = false)
    as cells (cell_{{ range(positions.values() | max + 1) | join(", cell_") }})
