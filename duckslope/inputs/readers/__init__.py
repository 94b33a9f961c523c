"""Turns files and tables in memory into cells under duckslope's own column names.

pyarrow is imported only when something is read, since it doubles a command's start-up time.
"""

import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckslope.engines import Engine
from duckslope.errors import UsageError
from duckslope.inputs.readers.layouts import NETWORK, PAIRS, RATINGS, VISITOR, Layout, items_layout
from duckslope.inputs.readers.request import Request, StoredTable
from duckslope.settings import InputOptions

if TYPE_CHECKING:
    from duckslope.inputs.readers.cells import Cells

__all__ = [
    "NETWORK",
    "PAIRS",
    "RATINGS",
    "VISITOR",
    "Inputs",
    "Layout",
    "StoredTable",
    "input_paths",
    "items_layout",
    "read_cells",
]

# A path, an Arrow, pandas or Polars table, or a list of those.
Inputs = Any


def _expanded(path: Path) -> list[Path]:
    """The files that a path stands for. A name is a pattern only if no file has it."""
    if path.is_dir():
        return sorted(path.glob("[!._]*.parquet")) or [path]
    if os.path.lexists(path):
        return [path]
    return sorted(map(Path, glob.glob(os.fspath(path.expanduser()), recursive=True))) or [path]  # noqa: PTH207


def _each(inputs: Inputs) -> list[Any]:
    listed = list(inputs) if isinstance(inputs, list | tuple) else [inputs]
    if not listed:
        raise UsageError("The list of inputs is empty. Give at least one path or table.")
    groups = (_expanded(Path(entry)) if isinstance(entry, str | os.PathLike) else [entry] for entry in listed)
    return [entry for group in groups for entry in group]


def input_paths(inputs: Inputs) -> list[Path]:
    return [entry for entry in _each(inputs) if isinstance(entry, Path)]


def read_cells(
    inputs: Inputs, layout: Layout, options: InputOptions, remembered: InputOptions, engine: Engine
) -> Iterator["Cells"]:
    """Each input in turn."""
    from duckslope.inputs.readers.formats import read_input

    for entry in _each(inputs):
        name = (
            entry.name.encode(errors="replace").decode() if isinstance(entry, Path) else type(entry).__name__
        )
        yield read_input(
            entry,
            Request(
                entry.name if isinstance(entry, StoredTable) else name, layout, options, remembered, engine
            ),
        )
