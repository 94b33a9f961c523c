"""Parquet, which goes straight into DuckDB, where the memory limit holds, and never through Python."""

import glob
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from duckslope.engines.failures import ShortageError
from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.readers.cells import Cells, make_cells
from duckslope.inputs.readers.layouts import Role
from duckslope.inputs.readers.request import Request, StoredTable
from duckslope.quoting import literal


def read_parquet(path: Path, request: Request) -> Cells:
    if os.name != "nt" and ("\\" in (name := str(path.absolute())) or not name.isprintable()):
        # DuckDB takes a name as a pattern in UTF-8, in which a backslash cannot be escaped.
        path = Path(mkdtemp(dir=request.engine.folder), "link.parquet")
        path.symlink_to(name)
    schema = pq.read_schema(path)
    positions = request.assign(schema.names)
    return _copied(_files(glob.escape(str(path.absolute()))), schema, schema.names, positions, request)


def read_stored(stored: StoredTable, request: Request) -> Cells:
    schema = request.engine.arrow(f"from {stored.table} limit 0", f"read {request.name}").schema
    return _copied(stored.table, schema, schema.names, request.assign(schema.names), request)


def _files(pattern: str) -> str:
    return f"read_parquet({literal(pattern)}, binary_as_string = true, hive_partitioning = false)"


def read_spark(frame: Any, request: Request) -> Cells:
    from duckslope.engines.spark import write_frame

    positions = request.assign(frame.columns)
    with TemporaryDirectory(dir=request.engine.folder) as folder:
        parts = Path(folder, "parts").absolute()
        write_frame(frame, list(positions.values()), parts)
        if not (files := sorted(parts.glob("*.parquet"))):
            raise DuckslopeError(
                "The DataFrame did not reach this machine. Give a work_dir that all workers share."
            )
        pattern = f"{glob.escape(str(parts))}/*.parquet"
        return _copied(_files(pattern), pq.read_schema(files[0]), frame.columns, positions, request)


def _copied(
    rows: str, schema: pa.Schema, names: Sequence[str], positions: Mapping[Role, int], request: Request
) -> Cells:
    types = {role.column: schema.types[index] for role, index in positions.items()}
    no_rows = [pa.chunked_array([], kind) for kind in types.values()]
    source = make_cells(request.name, names, positions, no_rows).source
    plain = {column: kind for column, kind in types.items() if source.kinds[column] != "typed"}
    variables = {
        "rows": rows,
        "positions": {role.column: index for role, index in positions.items()},
        "kinds": source.kinds,
        "joined": [column for column, kind in plain.items() if pa.types.is_nested(kind)],
        "in_nanoseconds": ["rated_at"] * str(plain.get("rated_at")).startswith("timestamp[ns"),
        "narrow_floats": [column for column, kind in plain.items() if kind in (pa.float16(), pa.float32())],
    }
    try:
        table = request.engine.store(select("typed_cells", **variables), f"read {request.name}")
    except ShortageError:
        raise
    except DuckslopeError as error:
        raise pa.ArrowInvalid(error.__cause__) from error
    return Cells(source, table)
