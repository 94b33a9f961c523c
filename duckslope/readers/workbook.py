"""Excel workbooks, which are read as the CSV that they would be saved as."""

import csv
import io
import warnings
from pathlib import Path
from typing import Any

import openpyxl

from duckslope.readers.cells import Cells
from duckslope.readers.delimited import read_delimited
from duckslope.readers.header import named_row
from duckslope.readers.request import Request

_HEAD_ROWS = 50


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Without line breaks in cells, a line's number is the row's.
    return "" if value is None else " ".join(str(value).splitlines())


def _rows(sheet: Any, limit: int | None = None) -> list[list[str]]:
    # Some programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    return [[_text(value) for value in row] for row in sheet.iter_rows(max_row=limit, values_only=True)]


def read_workbook(path: Path, request: Request) -> Cells:
    # openpyxl warns about styles and extensions, none of which matter here.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        heads = {sheet.title: _rows(sheet, _HEAD_ROWS) for sheet in book.worksheets}
        filled = [title for title, rows in heads.items() if any(map(any, rows))]
        usual = [
            title for title in filled if named_row(heads[title], request.layout, request.options) is not None
        ]
        rows = _rows(book[request.choose(filled, "sheet", usual)])
    width = max(map(len, rows))
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
    return read_delimited(text.getvalue().encode(), request, ",")
