{#
summary = """The cells of the Parquet files that match `path`. `positions` has each column's place in them, \
and `kinds` what it holds. `joined` are the columns of lists, and `narrow_floats` those of under 64 bits."""
materialized = "inline"
#}
select
    {% for column, kind in kinds.items() -%}
        {%- set cell = "#" ~ (positions.get(column, 0) + 1) -%}
        {% if kind == "nothing" -%}
            cast(null as tinyint)
        {%- elif kind == "time" -%}
            make_timestamp(epoch_us({{ cell }}))
        {%- elif kind == "integer" -%}
            cast({{ cell }} as bigint)
        {%- elif column in narrow_floats -%}
            -- By way of text, 3.7 in 32 bits stays 3.7.
            cast(cast({{ cell }} as varchar) as double)
        {%- elif column in joined -%}
            array_to_string({{ cell }}, '/')
        {%- elif kind == "text" -%}
            cast({{ cell }} as varchar)
        {%- else -%}
            {{ cell }}
        {%- endif %} as {{ column }},
    {% endfor %}
from read_parquet({{ literal(path) }}, binary_as_string = true, hive_partitioning = false)
