"""Excel workbooks, which are read as the CSV that they would be saved as."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl

from duckslope.inputs.readers.cells import Cells
from duckslope.inputs.readers.delimited import read_delimited
from duckslope.inputs.readers.header import named_row
from duckslope.inputs.readers.request import Request

_HEAD_ROWS = 50


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Without line breaks in cells, a line's number is the row's.
    return "" if value is None else " ".join(str(value).splitlines())


def _rows(sheet: Any, limit: int | None = None) -> Iterator[list[str]]:
    # Some programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    return ([_text(value) for value in row] for row in sheet.iter_rows(max_row=limit, values_only=True))


def _as_csv(book: Any, request: Request) -> bytes:
    heads = {sheet.title: list(_rows(sheet, _HEAD_ROWS)) for sheet in book.worksheets}
    filled = [title for title, rows in heads.items() if any(map(any, rows))]
    usual = [
        title for title in filled if named_row(heads[title], request.layout, request.all_choices) is not None
    ]
    chosen = request.choose(filled, "sheet", usual)
    # Cells further right than any in the first rows have no column name, so nothing reads them.
    width = max(index + 1 for row in heads[chosen] for index, cell in enumerate(row) if cell)
    text = io.StringIO()
    rows = (row and (row + [""] * width)[:width] for row in _rows(book[chosen]))
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def read_workbook(path: Path, request: Request) -> Cells:
    # openpyxl warns about styles and extensions, none of which matter here.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            text = _as_csv(openpyxl.load_workbook(file, read_only=True, data_only=True), request)
        except (LookupError, TypeError, ValueError) as error:
            raise zipfile.BadZipFile(error) from error
    return read_delimited(text, request, ",")
