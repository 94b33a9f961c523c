{#
summary = "The tables and views of an attached `database`. None of them is read."
parameters = ["database"]
#}
select
    schema_name,
    table_name as name,
    'table' as kind,
    false as changes_settings
from duckdb_tables()
where database_name = '{{ database }}'
union all
select
    schema_name,
    view_name as name,
    'view' as kind,
    -- A sealed engine keeps these from writing, but DuckDB then ends the whole process.
    regexp_matches(sql, '\benable_(logging|profiling)"?\(', 'i') as changes_settings
from duckdb_views()
where database_name = '{{ database }}' and not internal
