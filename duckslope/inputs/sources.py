"""What can be given as an input, and the files that a path stands for."""

import glob
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from duckslope.errors import DuckslopeError, UsageError

# A path, "-", a Query, an Arrow, pandas or Polars table, or a list of those.
Inputs = Any

STANDARD_INPUT = "-"
# The names of what lies beside the data in a folder or a zip.
NOT_DATA = re.compile(r"[._]|readme|licen[cs]e", re.IGNORECASE)
# Such a table keeps its deleted rows in old parts, and only its log says which parts count.
_TABLE_LOGS = {"_delta_log": "a Delta", "metadata/*.metadata.json": "an Iceberg", ".hoodie": "a Hudi"}


@dataclass(frozen=True)
class Query:
    """The text of --query. It may hold a password, so it is never shown or stored."""

    sql: str = field(repr=False)


@dataclass(frozen=True)
class StoredTable:
    """A table that the engine can already read. Its ids are taken as they are."""

    name: str
    table: str


def with_query(inputs: Inputs | None, query: str | None) -> Inputs | None:
    """The inputs and then the query, or None if there is neither."""
    return inputs if query is None else [*([] if inputs is None else _as_list(inputs)), Query(query)]


def each_input(inputs: Inputs) -> list[Any]:
    if inputs is None or not _as_list(inputs):
        raise UsageError("There is nothing to read. Give a file, - for standard input, or --query.")
    return [entry for given in _as_list(inputs) for entry in _expanded(given)]


def input_paths(inputs: Inputs | None) -> list[Path]:
    return [] if inputs is None else [entry for entry in each_input(inputs) if isinstance(entry, Path)]


def partitions_of(path: Path) -> dict[str, str | None]:
    """The values that folders such as date=2021-02-01 give to every row below them."""
    pairs = (unquote(printable(folder)).partition("=") for folder in path.parent.parts)
    values = {
        key: None if value == "__HIVE_DEFAULT_PARTITION__" else value for key, mark, value in pairs if mark
    }
    if values.get("year") and values.get("month"):
        values.setdefault("date", f"{values['year']}-{values['month']}-{values.get('day') or 1}")
    return values


def printable(name: str | Path) -> str:
    """A file's name may hold bytes that are no text."""
    return os.fspath(name).encode(errors="replace").decode()


def _as_list(inputs: Inputs) -> list[Any]:
    return list(inputs) if isinstance(inputs, list | tuple) else [inputs]


def _expanded(given: Any) -> list[Any]:
    """A name is a pattern only if no file has it."""
    if not isinstance(given, str | os.PathLike) or given == STANDARD_INPUT:
        return [given]
    if url := re.match(r"\w\w+://", os.fspath(given)):
        raise DuckslopeError(
            f"{given} is a URL, and only local files are read by name. "
            f"Download it, or give --query \"from '{url[0]}...'\"."
        )
    path = Path(given)
    matched = [] if os.path.lexists(path) else _matching(os.path.expanduser(path))  # noqa: PTH111
    files = [file for match in matched or [path] for file in (_parts(match) if match.is_dir() else [match])]
    _refuse_logged_tables({file.absolute().parent for file in files if file.suffix == ".parquet"})
    return list(dict.fromkeys(files))


def _matching(pattern: str) -> list[Path]:
    return sorted(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207


def _parts(folder: Path) -> list[Path]:
    _refuse_logged_tables({folder.absolute()})
    files = [
        file
        for file in _matching(f"{glob.escape(os.fspath(folder))}/**")
        if file.is_file() and file.stat().st_size
        if not any(map(NOT_DATA.match, file.relative_to(folder).parts))
    ]
    if not files:
        raise DuckslopeError(f"The folder {folder} holds no files with data. Check its path.")
    kinds = {file.suffix for file in files} - {""}
    if ".parquet" in kinds and len(kinds) > 1:
        raise DuckslopeError(
            f"The folder {folder} holds files of several kinds: {', '.join(sorted(kinds))}. "
            f"Say which to read with a quoted pattern, such as '{folder}/**/*.parquet'."
        )
    return files


def _refuse_logged_tables(folders: set[Path]) -> None:
    for folder in sorted(folders.union(*(folder.parents for folder in folders))):
        for pattern, kind in _TABLE_LOGS.items():
            if _matching(f"{glob.escape(os.fspath(folder))}/{pattern}"):
                raise DuckslopeError(
                    f"{folder} is {kind} table, whose parts may hold deleted rows. Export it as Parquet, or "
                    "read it with --query and DuckDB's delta_scan or iceberg_scan."
                )
