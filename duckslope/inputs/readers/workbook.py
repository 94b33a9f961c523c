"""Workbooks, whose cells are read as the text that they would be saved as."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.batches import batch_of, stored
from duckslope.inputs.readers.header import HEAD_ROWS, find_header, named_row
from duckslope.inputs.readers.request import Cells, Request


def read_workbook(path: Path, request: Request) -> Cells:
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            rows = _rows(book, _chosen_sheet(book, request))
            head = list(islice(rows, HEAD_ROWS))
            header = find_header([row for _, row in head], request)
            columns = request.assign(header.names)
            data = chain(head[header.first_data_row :], rows)
            return Cells(columns, stored([batch_of(data, columns.own, header.width)], request))
    except CalamineError as error:
        raise DuckslopeError(
            f"{request.name} is damaged, locked or too large as a workbook. Save it as CSV. ({error})"
        ) from error


def _chosen_sheet(book: CalamineWorkbook, request: Request) -> str:
    """A hidden sheet is read only when it is asked for."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    heads = {sheet.name: [row for _, row in islice(_rows(book, sheet.name), HEAD_ROWS)] for sheet in sheets}
    visible = [
        sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible and heads[sheet.name]
    ]
    with_header = [name for name in visible if named_row(heads[name], request) is not None]
    filled = [name for name, rows in heads.items() if rows]
    return request.choose(filled, "sheet", visible, with_header)


def _rows(book: CalamineWorkbook, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its number."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True) if sheet.end else ()
    for number, row in enumerate(rows, 1):
        if any(cells := list(map(_text, row))):
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.value if isinstance(value, CellError) else str(value).strip()
