{#
summary = "DuckDB's own functions of one row, but for those that have effects, draw by chance or read its settings."
#}
select lower(function_name) as name
from system.main.duckdb_functions()
where internal
group by name
having
    bool_or(function_type in ('scalar', 'macro'))
    and not bool_or(coalesce(stability = 'VOLATILE' or has_side_effects, false))
    and not regexp_matches(name, '^(pg_|getenv|getvariable|current_(setting|query))')
