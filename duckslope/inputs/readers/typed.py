"""Inputs whose columns have types. They go straight into DuckDB, where the memory limit holds."""

import glob
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

lazy import pyarrow as pa

from duckslope.engines import Engine
from duckslope.engines.failures import ForbiddenFileError
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.rendering import select
from duckslope.inputs.layouts import HELPFUL, ROLE_COLUMNS
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.roles import Columns, fix_for
from duckslope.quoting import identifier, literal, quoted
lazy from duckslope.engines.spark import write_frame


def read_table(rows: str, request: Request, columns: Columns | None = None) -> Cells:
    columns = columns or request.assign(list(request.engine.columns(rows)))
    return _stored(_converted(request.engine, rows, columns, request), columns, request)


def read_parquet(path: Path, request: Request) -> Cells:
    if os.name != "nt" and ("\\" in (name := str(path.absolute())) or not name.isprintable()):
        # DuckDB takes a name as a pattern in UTF-8, in which a backslash cannot be escaped.
        (path := request.scratch_file()).symlink_to(name)
    rows, schema = parquet(path), f"parquet_schema({literal(glob.escape(str(path.absolute())))})"
    with request.blaming("looks damaged or cut short. Export or download it again."):
        # DuckDB numbers names that differ only in case, which would hide that they are ambiguous.
        written = request.engine.value(f"select list(name) from {schema}", request.task)
        names = [n if n in written else n.rpartition("_")[0] for n in request.engine.columns(rows)]
        return read_table(rows, request, request.assign(names))


def read_spark(frame: Any, request: Request) -> Cells:
    columns = request.assign(frame.columns)
    write_frame(frame, list(columns.own.values()), parts := request.scratch_file())
    if not any(parts.glob("*.parquet")):
        raise DuckslopeError("The DataFrame did not reach this machine. Give a work_dir that workers share.")
    return read_table(parquet(parts, "/*.parquet"), request, columns)


def read_memory(data: Any, request: Request) -> Cells:
    try:
        is_pandas = hasattr(data, "iloc")
        table = data.reset_index(drop=not any(data.index.names)) if is_pandas else pa.table(data)
        columns = request.assign(list(map(str, table.columns if is_pandas else table.column_names)))
        # A column of mixed objects cannot be converted, so only those that are needed are.
        arrays = [pa.nulls(len(table))] * len(columns.names)
        for at in columns.own.values():
            array = pa.array(table.iloc[:, at], from_pandas=True) if is_pandas else table[at]
            arrays[at] = array.cast(pa.float32()) if array.type == pa.float16() else array
    except (ValueError, TypeError, IndexError, pa.ArrowException) as error:
        raise UsageError(
            f"Could not read this {request.name}. Give a path, or an Arrow, pandas or Polars table "
            f"with one type in each column. ({error})"
        ) from error
    with request.engine.lend(pa.table(arrays, list(map(str, range(len(arrays)))))) as lent:
        return read_table(lent, request, columns)


def read_duckdb(path: Path, request: Request) -> Cells:
    with _engine_apart(request) as source:
        source.attach_sealed(path, "given")
        found = source.rows("from (show all tables) where database = 'given'", request.task)
        tables = {f"{row['schema']}.{row['name']}".removeprefix("main."): row for row in found}
        table = tables[request.choose(list(tables), "table", list(tables))]
        try:
            return _handed_over(source, identifier("given", table["schema"], table["name"]), request)
        except ForbiddenFileError as error:
            raise ForbiddenFileError(
                f"In {request.name}, the view {table['name']} reaches outside the database. "
                "If you trust it, attach the file and select from the view with --query."
            ) from error


def read_query(sql: str, request: Request) -> Cells:
    with _engine_apart(request) as source:
        source.execute("set autoinstall_known_extensions = true", "start DuckDB")
        if (view := source.define_result(sql, "run --query")) is None:
            raise UsageError("--query gave no table. End it with a select.")
        return _handed_over(source, view, request)


def parquet(path: Path, pattern: str = "") -> str:
    files = literal(glob.escape(str(path.absolute())) + pattern)
    return f"read_parquet({files}, binary_as_string = true, hive_partitioning = false)"


def _engine_apart(request: Request) -> Engine:
    """For SQL that is not ours, whose settings, secrets and attached files must not outlive the reading."""
    return Engine(replace(request.engine.resources, work_dir=str(request.engine.folder)))


def _handed_over(source: Engine, rows: str, request: Request) -> Cells:
    columns, path = request.assign(list(source.columns(rows))), source.folder / "cells.parquet"
    source.execute(f"copy ({_converted(source, rows, columns, request)}) to {quoted(path)}", request.task)
    return _stored(f"from {parquet(path)}", columns, request)


def _converted(engine: Engine, rows: str, columns: Columns, request: Request) -> str:
    """A query of the kept columns of `rows`, in the few types that are parsed."""
    all_types = list(map(str, engine.columns(rows).values()))
    types = {column: all_types[at] for column, at in columns.own.items() if column in ROLE_COLUMNS}
    for role in columns.positions:
        kind = types.get(role.column, "")
        if re.match("STRUCT|MAP|UNION", kind) or (kind.endswith("]") and role is not HELPFUL):
            raise DuckslopeError(f"In {request.name}, the {role.noun} is a {kind}. {fix_for(role)}")
    return select("typed_cells", rows=rows, positions=columns.own, types=types)


def _stored(converted: str, columns: Columns, request: Request) -> Cells:
    numbered = f"select *, rowid + 1 as line, null::varchar as problem from {request.store(converted)}"
    return Cells(columns, numbered, is_typed=True)
