"""Checks, with DuckDB's own parser, that some text is a condition on one row and no more."""

import json
from collections.abc import Iterator
from typing import Any

import duckdb

from duckslope.engines import Engine
from duckslope.graph.rendering import select

MAX_LENGTH = 10_000
_OF_ONE_ROW = {
    *("BETWEEN", "CASE", "CAST", "COLLATE", "COLUMN_REF", "COMPARISON", "CONJUNCTION", "CONSTANT"),
    *("FUNCTION", "LAMBDA", "OPERATOR", "TYPE"),
}


def row_condition(engine: Engine, text: str) -> str:
    """The condition as SQL, or a ValueError. It can read no table, and call only DuckDB's plain functions."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"It is longer than {MAX_LENGTH:,} characters")
    try:
        condition = f"({duckdb.SQLExpression(text)})"
    except duckdb.Error as error:
        raise ValueError(str(error).splitlines()[0]) from None
    (row,) = engine.rows(
        "select system.main.json_serialize_sql(?::varchar) as tree", "parse it", [f"select {condition}"]
    )
    try:
        (statement,) = json.loads(row["tree"])["statements"]
        nodes = list(_nodes(statement))
    except KeyError, RecursionError:
        raise ValueError("DuckDB cannot parse it") from None
    if others := {node["class"] for node in nodes} - _OF_ONE_ROW:
        raise ValueError(f"It holds a {min(others).lower()}")
    plain = {row["name"] for row in engine.rows(select("plain_functions"), "list the functions")}
    for node in (node for node in nodes if node["class"] == "FUNCTION"):
        name = ".".join(filter(None, [node["catalog"], node["schema"], node["function_name"]])).lower()
        if name.removeprefix("system.").removeprefix("main.") not in plain:
            raise ValueError(f"{name}() is not one of DuckDB's functions of a row's values alone")
    return condition


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict) and "class" in tree:
        yield tree
    for branch in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(branch)
