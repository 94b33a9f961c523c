"""Workbooks, whose cells are read as the text that they would be saved as."""

from collections.abc import Iterator
from itertools import chain, islice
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
            rows = _rows(book, _chosen_sheet(book, request))
            header = find_header(head := dict(islice(rows, HEAD_ROWS)), request)
            columns = request.assign(header.names)
            data = [
                {name: row[at] or None for name, at in columns.own.items()} | {"line": n_above + 1}
                for n_above, row in chain(head.items(), rows)
                if n_above >= header.n_above
            ]
    except CalamineError as error:
        raise DuckslopeError(
            f"{request.name} is damaged, locked or too large as a workbook. Save it as CSV. ({error})"
        ) from error
    types = dict.fromkeys([*columns.own, "problem"], pa.string()) | {"line": pa.int64()}
    return Cells(columns, stored([pa.Table.from_pylist(data, pa.schema(types))], request))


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
