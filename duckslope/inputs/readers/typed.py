"""Inputs whose columns have types. They go straight into DuckDB, where the memory limit holds."""

import glob
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from duckslope.engines import Engine
from duckslope.engines.failures import ForbiddenFileError, ShortageError
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.rendering import select
from duckslope.inputs.layouts import HELPFUL, ROLES
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.roles import Columns
from duckslope.quoting import identifier, literal, quoted

# Types that DuckDB 1.x cannot read, each with the nearest one that it can.
_NEWER_TYPES = {"TIMESTAMPTZ_NS": "TIMESTAMPTZ", "TIME_NS": "TIME", "VARIANT": "JSON", "GEOMETRY": "VARCHAR"}
# A type ends where a field or the whole does. Quoted names and labels are passed over.
_NEWER_TYPE = rf"""("[^"]*"|'[^']*')|\b({"|".join(_NEWER_TYPES)})(?:\('[^']*'\))?(?=[,)\[]|$)"""


def read_table(table: str, request: Request) -> Cells:
    columns = request.assign(list(request.engine.columns(table)))
    return _cells(_converted(request.engine, table, columns, request), columns, request)


def read_parquet(path: Path, request: Request) -> Cells:
    if os.name != "nt" and ("\\" in (name := str(path.absolute())) or not name.isprintable()):
        # DuckDB takes a name as a pattern in UTF-8, in which a backslash cannot be escaped.
        (path := request.scratch_file()).symlink_to(name)
    pattern, engine = glob.escape(str(path.absolute())), request.engine
    try:
        written = {
            row["name"]
            for row in engine.rows(f"select name from parquet_schema({literal(pattern)})", request.task)
        }
        # DuckDB numbers names that differ only in case, which would hide that they are ambiguous.
        names = [
            name if name in written else name.rpartition("_")[0] for name in engine.columns(_parquet(pattern))
        ]
        columns = request.assign(names)
        return _cells(_converted(engine, _parquet(pattern), columns, request), columns, request)
    except DuckslopeError as error:
        if isinstance(error, ShortageError) or not error.__cause__:
            raise
        raise request.damaged(error.__cause__) from error


def read_spark(frame: Any, request: Request) -> Cells:
    from duckslope.engines.spark import write_frame

    columns = request.assign(frame.columns)
    write_frame(frame, list(columns.positions.values()), parts := request.scratch_file())
    if not any(parts.glob("*.parquet")):
        raise DuckslopeError(
            "The DataFrame did not reach this machine. Give a work_dir that all workers share."
        )
    rows = _parquet(f"{glob.escape(str(parts))}/*.parquet")
    return _cells(_converted(request.engine, rows, columns, request), columns, request)


def read_duckdb(path: Path, request: Request) -> Cells:
    with _engine_apart(request) as source:
        source.attach_sealed(path, "given")
        found = source.rows(
            "select schema, name from (show all tables) where database = 'given'", request.task
        )
        tables = {f"{row['schema']}.{row['name']}".removeprefix("main."): row.values() for row in found}
        chosen = request.choose(list(tables), "table", list(tables), request.usually_named(list(tables)))
        try:
            return _handed_over(source, identifier("given", *tables[chosen]), request)
        except ForbiddenFileError as error:
            raise ForbiddenFileError(
                f"In {request.name}, the view {chosen} reads other files, and duckslope opens only those that "
                "you name. If you trust it, attach the file and select from the view with --query."
            ) from error


def read_query(sql: str, request: Request) -> Cells:
    with _engine_apart(request) as source:
        source.execute("set autoinstall_known_extensions = true", "start DuckDB")
        if (view := source.define_result(sql, "run --query")) is None:
            raise UsageError("--query gave no table. End it with a select.")
        return _handed_over(source, view, request)


def read_memory(data: Any, request: Request) -> Cells:
    import pyarrow as pa

    try:
        if hasattr(data, "iloc"):
            # A column of mixed objects cannot become Arrow, so only those that are needed are converted.
            frame = data.reset_index(drop=not any(data.index.names))
            columns = request.assign(list(map(str, frame.columns)))
            arrays = [pa.array(frame.iloc[:, at], from_pandas=True) for at in columns.positions.values()]
        else:
            columns = request.assign((table := pa.table(data)).column_names)
            arrays = [table[at] for at in columns.positions.values()]
        # DuckDB has no half floats.
        arrays = [array.cast(pa.float32()) if array.type == pa.float16() else array for array in arrays]
    except (ValueError, TypeError, IndexError, pa.ArrowException) as error:
        raise UsageError(
            f"Could not read this {request.name}. Give a path, or an Arrow, pandas or Polars table "
            f"with one type in each column. ({error})"
        ) from error
    with request.engine.lend(pa.table(arrays, [role.column for role in columns.positions])) as lent:
        return _cells(
            _converted(request.engine, lent, columns, request, range(len(arrays))), columns, request
        )


def _parquet(pattern: str) -> str:
    return f"read_parquet({literal(pattern)}, binary_as_string = true, hive_partitioning = false)"


def _engine_apart(request: Request) -> Engine:
    """For SQL that is not ours, whose settings, secrets and attached files must not outlive the reading."""
    return Engine(replace(request.engine.resources, work_dir=str(request.engine.folder)))


def _handed_over(source: Engine, rows: str, request: Request) -> Cells:
    columns, path = request.assign(list(source.columns(rows))), source.folder / "cells.parquet"
    source.execute(f"copy ({_converted(source, rows, columns, request)}) to {quoted(path)}", request.task)
    return _cells(f"from {_parquet(glob.escape(str(path)))}", columns, request)


def _converted(
    engine: Engine, rows: str, columns: Columns, request: Request, places: Sequence[int] | None = None
) -> str:
    """A query of the kept columns of `rows`, in the few types that are parsed."""
    positions = request.own_positions(columns)
    positions = dict(zip(positions, places or positions.values(), strict=True))
    all_types = list(map(str, engine.columns(rows).values()))
    types = {column: all_types[at] for column, at in positions.items()}
    attributes = {}
    for role in columns.positions:
        kind = types.get(role.column, "")
        if role.column not in (known.column for known in ROLES):
            attributes[role.column] = re.sub(
                _NEWER_TYPE, lambda match: match[1] or _NEWER_TYPES[match[2]], kind
            )
        elif re.match("STRUCT|MAP|UNION", kind) or (kind.endswith("]") and role is not HELPFUL):
            raise DuckslopeError(
                f"In {request.name}, the column for the {role.noun} holds {kind}, not text or numbers. {role.fix}"
            )
    return select("typed_cells", rows=rows, positions=positions, types=types, attributes=attributes)


def _cells(converted: str, columns: Columns, request: Request) -> Cells:
    numbered = (
        f"select *, rowid + 1 as line, cast(null as varchar) as problem from {request.store(converted)}"
    )
    return Cells(columns, numbered, is_typed=True)
