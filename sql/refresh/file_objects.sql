{#
summary = """Every object and column of an attached `database`. `relation` is the table or view that it is, or \
belongs to, and `sql` is its definition or default."""
parameters = ["database"]
#}
with objects as (
    {% for kind, listing, relation, sql in [
        ("table", "tables", "table_name", "null"),
        ("view", "views", "view_name", "sql"),
        ("column", "columns", "table_name", "column_default"),
        ("index", "indexes", "table_name", "sql"),
        ("function", "functions", "null", "null"),
        ("sequence", "sequences", "null", "null"),
        ("type", "types", "null", "null"),
        ("schema", "schemas", "null", "null"),
    ] -%}
        select
            '{{ kind }}' as kind,
            schema_name,
            {{ kind }}_name as object_name,
            {{ relation }} as relation,
            {{ sql }} as sql,
            comment,
            {{ "column_index" if kind == "column" else "0" }} as place
        from duckdb_{{ listing }}()
        where
            database_name = '{{ database }}'
            {% if kind in ("view", "column", "type") %}and not internal{% endif %}
            {% if kind == "schema" %}and schema_name not in ('main', 'internal'){% endif %}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    * exclude (place),
    concat_ws(
        '.',
        case when kind <> 'schema' then nullif(schema_name, 'main') end,
        case when kind = 'column' then relation end,
        object_name
    ) as label
from objects
order by schema_name, relation, place, object_name
