"""Translates a rendered template from DuckDB's SQL to Spark's."""

from collections.abc import Mapping, Sequence

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify


def view_name(table: str) -> str:
    """A table's name on Spark, which no CTE has."""
    return "duckslope_" + table.rpartition(".")[2]


def translated(select: str, columns: Mapping[str, Sequence[str]]) -> str:
    """`columns` has those of each table that is read, to spell out stars and aliases that Spark lacks."""
    query = sqlglot.parse_one(select, dialect="duckdb")
    for table in query.find_all(exp.Table):
        if (name := ".".join(part.name for part in table.parts)) in columns:
            table.replace(exp.table_(view_name(name), alias=table.alias_or_name))
    for cte in query.find_all(exp.CTE):
        cte.set("materialized", None)
    # The rows are put in order as DuckDB takes them in.
    query.set("order", None)
    schema: dict[str, object] = {
        view_name(table): dict.fromkeys(names, "unknown") for table, names in columns.items()
    }
    return qualify(query, dialect="duckdb", schema=schema).sql("spark")
