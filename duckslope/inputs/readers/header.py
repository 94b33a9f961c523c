"""Finds where the table starts in rows of text, and whether its first row is a header."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from duckslope.inputs.readers.layouts import Layout, count_known_names
from duckslope.settings import InputOptions

Row = Sequence[str]


class Header(NamedTuple):
    names: list[str]
    has_names: bool
    first_data_row: int


def is_number(cell: str) -> bool:
    return re.fullmatch(r"\s*[-+]?(\d+[.,]?\d*|[.,]\d+)\s*", cell) is not None


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def usual_width(rows: Sequence[Row]) -> tuple[int, float]:
    """The most common number of fields, and the share of rows that have it."""
    widths = Counter(len(row) for row in rows if filled(row))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return width, widths[width] / max(1, widths.total())


def named_row(rows: Sequence[Row], layout: Layout, options: InputOptions) -> int | None:
    """The first row of known column names, unless data comes before it."""
    for index, row in enumerate(rows):
        if count_known_names(row, layout, options) >= 2:
            return index
        if filled(row) >= 3 and len(row) == usual_width(rows)[0] and any(map(is_number, row[2:])):
            break
    return None


def find_header(rows: Sequence[Row], layout: Layout, options: InputOptions) -> Header:
    if (index := named_row(rows, layout, options)) is not None:
        return Header(list(rows[index]), True, index + 1)
    width, _ = usual_width(rows)

    def is_title(row: Row) -> bool:
        return filled(row) < min(2, width) or (len(row) != width and not any(map(is_number, row[1:3])))

    start = next((index for index, row in enumerate(rows) if not is_title(row)), 0)
    first = rows[start]
    below = rows[start + 1 :]
    # Words above a column of numbers are names, even if we do not know them.
    has_words = not any(map(is_number, first)) and (
        count_known_names(first, layout, options) > 0
        or any(
            is_number(cell) and name.strip() for row in below for name, cell in zip(first, row, strict=False)
        )
    )
    if has_words:
        return Header(list(first), True, start + 1)
    # Spreadsheets pad rows with empty columns.
    used = max(index + 1 for row in rows[start:] for index, cell in enumerate(row[:width]) if cell.strip())
    return Header([f"column_{index + 1}" for index in range(used)], False, start)
