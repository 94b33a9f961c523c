{#
summary = """The cells of `rows` whose columns have `types`. `positions` has each column's place in them. \
They take one of the four types that are parsed, but for the attributes of --items, which `types` leaves out."""
parameters = ["rows", "positions", "types"]
#}
{%- set n_cells = positions.values() | max + 1 %}
{%- set integers = ["BOOLEAN", "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER"] %}
{%- macro in_utc(cell, type) -%}
    {%- if type.endswith("_NS") -%}
        make_timestamp(epoch_ns({{ cell }}) // 1000)
    {%- elif type.endswith("ZONE") -%}
        make_timestamp(epoch_us({{ cell }}))
    {%- else -%}
        try_cast({{ cell }} as timestamp)
    {%- endif -%}
{%- endmacro %}

{%- macro converted(cell, column, type) -%}
    {%- set is_fraction = type in ("FLOAT", "DOUBLE") or type.startswith("DECIMAL") -%}
    {%- if not type -%}
        {{ cell }}
    {%- elif type.endswith("]") -%}
        array_to_string({{ cell }}, '/')
    {%- elif type in integers -%}
        cast({{ cell }} as bigint)
    {%- elif is_fraction and column.endswith("_id") -%}
        case when not isnan(cast({{ cell }} as double)) then {{ without_zero_decimals(cell) }} end
    {%- elif type == "FLOAT" and column == "rating" -%}
        {#- By way of text, 3.7 in 32 bits stays 3.7. -#}
        cast(cast({{ cell }} as varchar) as double)
    {%- elif is_fraction or (type in ("UBIGINT", "HUGEINT") and not column.endswith("_id")) -%}
        cast({{ cell }} as double)
    {%- elif column == "rated_at" and type.startswith(("DATE", "TIMESTAMP")) -%}
        case when {{ cell }} is not null then coalesce({{ in_utc(cell, type) }}, 'infinity') end
    {%- elif type == "BLOB" -%}
        decode({{ cell }})
    {%- else -%}
        cast({{ cell }} as varchar)
    {%- endif -%}
{%- endmacro %}
select
    {% for column, at in positions.items() -%}
        {{ converted("cell_" ~ at, column, types.get(column, "")) }} as {{ column }},
    {% endfor %}
from {{ rows }} as cells (cell_{{ range(n_cells) | join(", cell_") }})
