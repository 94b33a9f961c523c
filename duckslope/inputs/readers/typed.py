"""Inputs whose columns have types: DuckDB files, and tables in memory."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from duckslope.engines import Engine
from duckslope.errors import UsageError
from duckslope.inputs.readers.cells import Cells, make_cells
from duckslope.inputs.readers.request import Request
from duckslope.quoting import identifier
from duckslope.settings import Resources


def read_duckdb(path: Path, request: Request) -> Cells:
    task = f"read {request.name}"
    with Engine(Resources(work_dir=str(request.engine.folder))) as source:
        source.attach_sealed(path, "model")
        found = source.rows("select schema, name from (show all tables) where database = 'model'", task)
        tables = {f"{row['schema']}.{row['name']}".removeprefix("main."): row.values() for row in found}
        chosen = request.choose(
            list(tables), "table", [name for name in tables if name == request.layout.name]
        )
        table = "model." + ".".join(map(identifier, tables[chosen]))
        names = [row["column_name"] for row in source.rows(f"describe {table}", task)]
        positions = request.assign(names)
        columns = ", ".join(identifier(names[index]) for index in positions.values())
        return make_cells(
            request.name, names, positions, source.arrow(f"select {columns} from {table}", task).columns
        )


def read_memory(data: Any, request: Request) -> Cells:
    try:
        if not hasattr(data, "iloc"):
            table = pa.table(data)
            positions = request.assign(table.column_names)
            return make_cells(
                request.name, table.column_names, positions, [table[i] for i in positions.values()]
            )
        # A column of mixed objects cannot become Arrow, so only those that are needed are converted.
        frame = data.reset_index(drop=not any(data.index.names))
        has_header = list(frame.columns) != list(range(frame.shape[1]))
        names = [str(name) if has_header else f"column_{name + 1}" for name in frame.columns]
        positions = request.assign(names, has_header=has_header)
        columns = [pa.array(frame.iloc[:, index], from_pandas=True) for index in positions.values()]
        return make_cells(request.name, names, positions, columns)
    except (ValueError, TypeError, IndexError, pa.ArrowException) as error:
        raise UsageError(
            f"Could not read this {request.name}. Give a path, or an Arrow, pandas or Polars table "
            f"with one type in each column. ({error})"
        ) from error
