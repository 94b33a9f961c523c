"""Tells what form an input has, and reads the forms that already are typed tables."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from duckslope.errors import DuckslopeError, UsageError
from duckslope.readers.cells import Cells, make_cells
from duckslope.readers.layouts import Layout, assign_columns
from duckslope.settings import InputOptions


def read_input(entry: Any, layout: Layout, options: InputOptions, folder: Path) -> Cells:
    if not isinstance(entry, Path):
        return _read_table(entry, layout, options)
    name = entry.name.encode(errors="replace").decode()
    try:
        with entry.open("rb") as file:
            is_parquet = file.read(4) == b"PAR1"
        if is_parquet or entry.suffix.lower() == ".parquet":
            return _read_parquet(entry, name, layout, options)
        from duckslope.readers.delimited import read_delimited

        return read_delimited(entry, name, layout, options, folder)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise DuckslopeError(f"Could not read {entry}: {error.strerror}. Check the file's path.") from error
    except (OSError, pa.ArrowException) as error:
        raise DuckslopeError(
            f"Could not read {entry}, which looks damaged or cut short. Export or download it again. "
            f"({str(error).splitlines()[0][:200]})"
        ) from error


def _read_parquet(path: Path, name: str, layout: Layout, options: InputOptions) -> Cells:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        names = file.schema_arrow.names
        positions = assign_columns(name, names, layout, options)
        table = file.read([names[index] for index in positions.values()])
    return make_cells(
        name, names, positions, {role: table[names[index]] for role, index in positions.items()}
    )


def _read_table(data: Any, layout: Layout, options: InputOptions) -> Cells:
    name = type(data).__name__
    try:
        table = pa.table(data)
    except (ValueError, TypeError, pa.ArrowException) as error:
        raise UsageError(
            f"Could not read this {name}. Give a path, or an Arrow, pandas or Polars table with one type "
            f"in each column. ({error})"
        ) from error
    positions = assign_columns(name, table.column_names, layout, options)
    return make_cells(name, table.column_names, positions, {role: table[i] for role, i in positions.items()})
