"""Parquet, which goes straight into DuckDB, where the memory limit holds, and never through Python."""

import glob
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from duckslope.errors import DuckslopeError
from duckslope.readers.cells import Cells, make_cells
from duckslope.readers.layouts import Role
from duckslope.readers.request import Request
from duckslope.rendering import render

_TABLE = "memory.main.parquet_cells"


def read_parquet(path: Path, request: Request) -> Cells:
    if os.name != "nt" and ("\\" in (name := str(path.absolute())) or not name.isprintable()):
        # DuckDB takes a name as a pattern in UTF-8, in which a backslash cannot be escaped.
        path = Path(mkdtemp(dir=request.engine.folder), "link.parquet")
        path.symlink_to(name)
    schema = pq.read_schema(path)
    positions = request.assign(schema.names)
    return _copied(glob.escape(str(path.absolute())), schema, schema.names, positions, request)


def read_spark(frame: Any, request: Request) -> Cells:
    from duckslope.spark import write_frame

    positions = request.assign(frame.columns)
    with TemporaryDirectory(dir=request.engine.folder) as folder:
        parts = Path(folder, "parts").absolute()
        write_frame(frame, list(positions.values()), parts)
        if not (files := sorted(parts.glob("*.parquet"))):
            raise DuckslopeError(
                "The DataFrame did not reach this machine. Give a work_dir that all workers share."
            )
        pattern = f"{glob.escape(str(parts))}/*.parquet"
        return _copied(pattern, pq.read_schema(files[0]), frame.columns, positions, request)


def _copied(
    pattern: str, schema: pa.Schema, names: Sequence[str], positions: Mapping[Role, int], request: Request
) -> Cells:
    types = {role.column: schema.types[index] for role, index in positions.items()}
    no_rows = [pa.chunked_array([], kind) for kind in types.values()]
    source = make_cells(request.name, names, positions, no_rows).source
    plain = {column: kind for column, kind in types.items() if source.kinds[column] != "typed"}
    variables = {
        "path": pattern,
        "positions": {role.column: index for role, index in positions.items()},
        "kinds": source.kinds,
        "joined": [column for column, kind in plain.items() if pa.types.is_nested(kind)],
        "in_nanoseconds": ["rated_at"] * str(plain.get("rated_at")).startswith("timestamp[ns"),
        "narrow_floats": [column for column, kind in plain.items() if kind in (pa.float16(), pa.float32())],
    }
    try:
        select = render("parquet_cells", variables).sql
        request.engine.execute(f"create or replace table {_TABLE} as {select}", f"read {request.name}")
    except DuckslopeError as error:
        if isinstance(error.__cause__, duckdb.OutOfMemoryException) or "disk space" in str(error):
            raise
        raise pa.ArrowInvalid(error.__cause__) from error
    return Cells(source, _TABLE)
