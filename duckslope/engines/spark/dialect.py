"""Translates a rendered template from DuckDB's SQL to Spark's."""

from collections.abc import Mapping, Sequence

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope

# Enough to share a bestseller among tasks, and few enough to copy the other side of a join for each.
N_SLICES = 16
# In a block, these are two names for one key.
_USER = ("active_user", "user_key")
_KEYS = (*_USER, "item_key", "other_user_key", "other_item_key")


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
    views = {view_name(table): names for table, names in columns.items()}
    schema: dict[str, object] = {view: dict.fromkeys(names, "unknown") for view, names in views.items()}
    query = qualify(query, dialect="duckdb", schema=schema)
    for scope in traverse_scope(query):
        _slice_first_join(scope, views)
    return query.sql("spark")


def _slice_first_join(scope: Scope, views: Mapping[str, Sequence[str]]) -> None:
    """Spreads a join that pairs up all the rows of one user or item, which Spark would give to one task.

    One side is copied for each slice, and each row of the other joins only its own slice's copy.
    """
    joins = scope.expression.args.get("joins")
    if not joins or joins[0].kind != "INNER" or not isinstance(on := joins[0].args["on"], exp.EQ):
        return
    if not isinstance(on.left, exp.Column) or not isinstance(on.right, exp.Column):
        return

    def other_keys(column: exp.Column) -> list[str]:
        """The keys in which rows with one value of this column can differ."""
        source = scope.sources[column.table]
        names = views[source.name] if isinstance(source, exp.Table) else _selected(source)
        same = _USER if column.name in _USER else (column.name,)
        return [key for key in _KEYS if key in names and key not in same]

    first = scope.expression.args["from_"].this
    copied, spread = (on.left, on.right) if on.left.table == first.alias_or_name else (on.right, on.left)
    if other_keys(copied) and (keys := other_keys(spread)):
        copies = exp.select("*", f"explode(sequence(0, {N_SLICES - 1})) as slice", dialect="spark")
        first.replace(copies.from_(first.name).subquery(copied.table))
        joins[0].on(f"{copied.table}.slice = {spread.table}.{keys[0]} % {N_SLICES}", copy=False)


def _selected(scope: Scope) -> list[str]:
    return scope.expression.named_selects if isinstance(scope.expression, exp.Query) else []
