"""Finds where the table starts in rows of text, and whether its first row is a header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.request import Request
from duckslope.inputs.roles import only_number_columns

Row = Sequence[str]

# The first rows that are not empty tell the separator and the header.
HEAD_ROWS = 200
# Fewer cells can be a title and its date, or the ids 0 and 1.
_FEWEST_TELLING_CELLS = 3


class Header(NamedTuple):
    names: list[str]
    # The rows before the data, with the empty ones.
    n_above: int
    # The fields in a row of data, which may differ from the header's by separators at the end.
    width: int


def filled_rows(rows: Iterable[Iterable[str]]) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, trimmed, each with the number of rows above it."""
    trimmed = ([cell.strip() for cell in row] for row in rows)
    return ((at, row) for at, row in enumerate(trimmed) if any(row) and row != ["\x1a"])


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", cell) is not None


def usual_width(rows: Sequence[Row]) -> tuple[int, float]:
    """The most common number of fields, and the share of rows that have it."""
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return width, widths[width] / max(1, len(rows))


def named_row(rows: Sequence[Row], request: Request) -> int | None:
    """The first row of known column names, unless data comes before it."""
    width, _ = usual_width(rows)
    for index, row in enumerate(rows):
        if request.count_known_names(row) >= 2:
            return index
        if _filled(row) >= _FEWEST_TELLING_CELLS and len(row) == width and any(map(_is_number, row[2:])):
            break
    return None


def find_header(head: Mapping[int, Row], request: Request) -> Header:
    """`head` has the first of the `filled_rows`."""
    if not head:
        raise DuckslopeError(f"{request.name} has no ratings or events, as it is empty. Export it again.")
    places, rows = list(head), list(head.values())
    width, _ = usual_width(rows)
    index = named_row(rows, request)
    if index is None:
        index = next((i for i, row in enumerate(rows) if len(row) == width and _filled(row) > 1), 0)
        if not _has_names(rows[index], rows[index + 1 :], request):
            # With no header below it, a short row is a bad one. Only a lone cell of words is a title.
            start = next(i for i, row in enumerate(rows) if i == index or not _is_title(row))
            request.notes.extend([f"rows taken for a title: {start}"] * bool(start))
            used = max(_used(row[:width]) for row in rows[start:])
            return Header([f"column_{at + 1}" for at in range(used)], places[start], width)
    request.notes.extend([f"rows above the header: {index}"] * bool(index))
    names, data = list(rows[index]), rows[index + 1 :]
    if only_number_columns(names):
        request.notes.append("a first row that only numbers the columns")
        names = [name and f"column_{at + bool(names[0])}" for at, name in enumerate(names)]
    width, _ = usual_width(data)
    overflows = any(_used(row) > len(names) for row in data if len(row) == width)
    # A name may hold a line break, so the data need not start on the next line.
    n_above = places[index + 1] if data else places[index] + 1
    return Header(names, n_above, len(names) if width < _used(names) or overflows else width)


def _has_names(first: Row, below: Sequence[Row], request: Request) -> bool:
    if _filled(first) >= _FEWEST_TELLING_CELLS and only_number_columns(first):
        return True
    # Words above a column of numbers are names, even if we do not know them.
    above_numbers = (
        _is_number(cell) and name for row in below for name, cell in zip(first, row, strict=False)
    )
    return not any(map(_is_number, first)) and (request.count_known_names(first) > 0 or any(above_numbers))


def _is_title(row: Row) -> bool:
    return _filled(row) == 1 and not _is_number(row[0])


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _used(row: Row) -> int:
    """The fields up to the last filled one, since spreadsheets pad rows with empty ones."""
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)
