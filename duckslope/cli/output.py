"""Rows as a table, CSV or JSON."""

import csv
import errno
import itertools
import json
import math
import os
import re
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

lazy import pyarrow as pa
lazy from tabulate import tabulate

from duckslope.jobs.sql import as_text
from duckslope.spreadsheets import FORMULA, NEGATIVE_NUMBER

FORMATS = ("table", "csv", "json")
_BATCH_ROWS = 10_000


def printable(text: str) -> str:
    """Text with control characters spelled out, so that an id cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def _values(column: pa.Array) -> list[Any]:
    try:
        return list(column.to_pylist())
    except OverflowError, ValueError, pa.ArrowException:
        # Python has no infinite date, no year 10000 and no nanoseconds.
        return as_text(column)


def _rows(table: pa.Table) -> Iterator[Sequence[Any]]:
    for batch in table.to_batches(_BATCH_ROWS):
        yield from zip(*map(_values, batch.columns), strict=True)


def _distinct(names: Sequence[str]) -> list[str]:
    """A JSON object holds each name once, so a repeated one gets a number."""
    keys: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in itertools.count(1))
        keys.append(name if name not in keys else next(key for key in numbered if key not in (*keys, *names)))
    return keys


def _table_cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}"
    return "" if value is None else printable(str(value).lower() if isinstance(value, bool) else str(value))


def _csv_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and re.match(FORMULA, value) and not re.fullmatch(NEGATIVE_NUMBER, value):
        return "'" + value
    return value


def _json_value(value: Any) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return None
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case list() | tuple():
            return [_json_value(element) for element in value]
        case dict():
            return {key: _json_value(element) for key, element in value.items()}
    return value


def _print_table(table: pa.Table) -> None:
    numeric = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    alignment = ["right" if any(test(kind) for test in numeric) else "left" for kind in table.schema.types]
    cells = [[_table_cell(value) for value in row] for row in _rows(table)]
    headers = [printable(name) for name in table.column_names]
    print(tabulate(cells, headers, disable_numparse=True, colalign=alignment if cells else None))


def _require_output() -> None:
    if sys.stdout is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))


def print_text(text: str) -> None:
    _require_output()
    print(text, end="", flush=True)


def print_rows(table: pa.Table, output_format: str) -> None:
    _require_output()
    if output_format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_csv_cell, table.column_names))
        writer.writerows(map(_csv_cell, row) for row in _rows(table))
    elif output_format == "json":
        keys = _distinct(table.column_names)
        objects = (dict(zip(keys, map(_json_value, row), strict=True)) for row in _rows(table))
        print("[" + ",\n ".join(json.dumps(row, default=str, ensure_ascii=False) for row in objects) + "]")
    else:
        _print_table(table)
    # So that a closing line on standard error comes after the rows.
    sys.stdout.flush()
