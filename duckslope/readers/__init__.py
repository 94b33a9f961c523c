"""Turns files and tables in memory into cells under duckslope's own column names.

pyarrow is imported only when something is read, since it doubles a command's start-up time.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckslope.errors import UsageError
from duckslope.readers.layouts import NETWORK, PAIRS, RATINGS, VISITOR, Layout, items_layout
from duckslope.settings import InputOptions

if TYPE_CHECKING:
    from duckslope.readers.cells import Cells

__all__ = [
    "NETWORK",
    "PAIRS",
    "RATINGS",
    "VISITOR",
    "Inputs",
    "Layout",
    "input_paths",
    "items_layout",
    "read_cells",
]

# A path, an Arrow, pandas or Polars table, or a list of those.
Inputs = Any


def _each(inputs: Inputs) -> list[Any]:
    listed = list(inputs) if isinstance(inputs, list | tuple) else [inputs]
    if not listed:
        raise UsageError("The list of inputs is empty. Give at least one path or table.")
    return [Path(entry) if isinstance(entry, str | os.PathLike) else entry for entry in listed]


def input_paths(inputs: Inputs) -> list[Path]:
    return [entry for entry in _each(inputs) if isinstance(entry, Path)]


def read_cells(inputs: Inputs, layout: Layout, options: InputOptions, folder: Path) -> Iterator["Cells"]:
    """Each input in turn. `folder` takes temporary files."""
    from duckslope.readers.formats import read_input

    for entry in _each(inputs):
        yield read_input(entry, layout, options, folder)
