{#
summary = "Everything in the file attached as `previous` that duckslope did not make."
materialized = "inline"
#}
with objects as (
    {% for kind, listing in [
        ("table", "tables"), ("view", "views"), ("index", "indexes"),
        ("function", "functions"), ("sequence", "sequences"), ("type", "types"),
    ] -%}
        select
            '{{ kind }}' as kind,
            schema_name,
            {{ kind }}_name as object_name,
            {{ "table_name" if kind == "index" else kind ~ "_name" }} as relation,
            {{ "sql" if kind in ("view", "index") else "null" }} as sql,
            comment
        from duckdb_{{ listing }}()
        where database_name = 'previous'{% if kind in ("view", "type") %} and not internal{% endif %}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

described as (
    select
        schema_name,
        table_name,
        list(column_name) as column_names,
        list([column_name, comment]) as column_comments
    from duckdb_columns()
    where database_name = 'previous'
    group by schema_name, table_name
),

matched as (
    select
        objects.*,
        described.column_names,
        described.column_comments,
        ours.column_names as our_columns
    from objects
    left join described on objects.schema_name = described.schema_name and objects.relation = described.table_name
    left join previous._relations as ours
        on objects.schema_name = 'main' and objects.relation = ours.name and objects.kind in (ours.kind, 'index')
),

added as (
    select
        * replace (case when our_columns is null then kind else 'index on ours' end as kind),
        case when schema_name = 'main' then '' else schema_name || '.' end || object_name as name
    from matched
    where our_columns is null or kind = 'index'
    union all by name
    select
        'column' as kind,
        object_name || '.' || column_name as name
    from matched, unnest(column_names) as named (column_name)
    where kind = 'table' and not list_contains(our_columns, column_name)
)

select * from added
order by name
