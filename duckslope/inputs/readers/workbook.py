"""Workbooks, whose cells are read as the text that they would be saved as."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.batches import stored
from duckslope.inputs.readers.header import HEAD_ROWS, filled_rows, find_header, named_row
from duckslope.inputs.readers.request import Cells, Request


def read_workbook(path: Path, request: Request) -> Cells:
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            rows = dict(_rows(book, _chosen_sheet(book, request)))
    except CalamineError as error:
        raise DuckslopeError(
            f"{request.name} is damaged, locked or too large as a workbook. Save it as CSV. ({error})"
        ) from error
    header = find_header(dict(islice(rows.items(), HEAD_ROWS)), request)
    columns = request.assign(header.names)
    data = {at + 1: row for at, row in rows.items() if at >= header.n_above}
    cells = {name: [row[at] or None for row in data.values()] for name, at in columns.own.items()}
    types = dict.fromkeys([*cells, "problem"], pa.string()) | {"line": pa.int64()}
    batch = pa.table([*cells.values(), [None] * len(data), list(data)], pa.schema(types))
    return Cells(columns, stored([batch], request))


def _chosen_sheet(book: CalamineWorkbook, request: Request) -> str:
    """A hidden sheet is read only when it is asked for."""
    sheets = {sheet.name: sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet}
    heads = {name: [row for _, row in islice(_rows(book, name), HEAD_ROWS)] for name in sheets}
    filled = [name for name in sheets if heads[name]]
    visible = [name for name in filled if sheets[name].visible == SheetVisibleEnum.Visible]
    with_header = [name for name in visible if named_row(heads[name], request) is not None]
    return request.choose(filled, "sheet", visible, with_header)


def _rows(book: CalamineWorkbook, name: str) -> Iterator[tuple[int, list[str]]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return filled_rows(
        map(_text, row) for row in (sheet.iter_rows(preserve_errors=True) if sheet.end else ())
    )


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.value if isinstance(value, CellError) else str(value)
