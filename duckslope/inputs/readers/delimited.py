"""CSV, TSV and their relatives. Every field is read as text, so no id is ever altered."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from duckslope.inputs.readers.batches import stored
from duckslope.inputs.readers.header import HEAD_ROWS, filled_rows, find_header, named_row, usual_width
from duckslope.inputs.readers.quotes import mended
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.readers.text import MAX_LINE_LENGTH, Text

# Each separator, with the one character that stands for it while the text is split.
_DELIMITERS = {"::": "\x1f", "\t": "\t", ";": ";", "|": "|", ",": ",", " ": " "}
_MISFITS = pa.schema({"line": pa.int64(), "problem": pa.string()})


def read_delimited(text: Text, request: Request) -> Cells:
    *_, last = islice(re.finditer(r"\A|[^\n]+", text.head), HEAD_ROWS)
    head = text.head[: last.end()] + "\n"
    heads = {mark: _first_rows(head, mark) for mark in _DELIMITERS if mark == "," or mark in head}
    separator = max(heads, key=lambda mark: _merit(mark, list(heads[mark].values()), request))
    header = find_header(heads[separator] if all(heads.values()) else {}, request)
    columns = request.assign(header.names)
    batches = _batches(text, header.n_above, separator, columns.own, header.width)
    return Cells(columns, stored(batches, request))


def _first_rows(head: str, separator: str) -> dict[int, list[str]]:
    # The csv module has one limit for the whole process, and its default is below a long review.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_LENGTH))
    rows, _ = mended(_normalized(head, separator), delimiter := _DELIMITERS[separator])
    return dict(filled_rows(csv.reader(io.StringIO(rows), delimiter=delimiter)))


def _merit(separator: str, rows: list[list[str]], request: Request) -> tuple[float, ...]:
    """How good a table the separator makes of the first rows."""
    width, share = usual_width(rows)
    splits = width > 1 and share >= 1 / 2
    has_header = named_row(rows, request) is not None
    # Spaces come last, since they also occur in dates, titles and names.
    is_mark = separator != " "
    has_enough = splits and width >= len(request.layout.required)
    return is_mark and has_header, has_enough, is_mark and splits, has_header, share


def _normalized(text: str, separator: str) -> str:
    """The text with one delimiter between fields."""
    if separator == " ":
        text = re.sub("  +", " ", text.replace("\t", " "))
        return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    return text.replace(separator, _DELIMITERS[separator])


def _batches(
    text: Text, n_above: int, separator: str, kept: dict[str, int], width: int
) -> Iterator[pa.Table]:
    delimiter, line, rest = _DELIMITERS[separator], text.first_line + n_above, ""
    for _, block in chain(text.blocks(line), [(0, "")]):
        is_whole = not block or len(rest) > MAX_LINE_LENGTH
        rows, rest = mended(rest + _normalized(block, separator), delimiter, width, is_whole=is_whole)
        # Empty lines take memory as rows, so those at the start give way to one: pyarrow refuses empty text.
        shortened = "\n" + rows.lstrip("\n")
        line += len(rows) - len(shortened)
        batch = _split(shortened, line, delimiter, kept, width)
        line += len(batch)
        yield batch


def _split(rows: str, line: int, delimiter: str, kept: dict[str, int], width: int) -> pa.Table:
    """A row for each line. One of another width has a problem, and no cells: they could be anything."""
    problems: dict[int, str | None] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        problem = f"the row has {row.actual_columns} field{'s' * (row.actual_columns > 1)}, not {width}"
        # Old programs end a file with Ctrl-Z.
        problems[line + row.number - 1] = problem if re.search(rf'[^\s"\x1a{delimiter}]', row.text) else None
        return "skip"

    names, data = list(map(str, range(width))), rows.encode()
    cells = arrow_csv.read_csv(
        pa.py_buffer(data),
        # Only a single thread knows the numbers of the rows that do not fit.
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        arrow_csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False, invalid_row_handler=set_aside),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            include_columns=[names[at] for at in kept.values()],
            strings_can_be_null=True,
            null_values=[""],
            check_utf8=False,
        ),
    )
    misfits = pa.table([list(problems), list(problems.values())], _MISFITS)
    lines = pa.arange(line, line + len(cells) + len(misfits))
    lines = lines.filter(pc.invert(pc.is_in(lines, misfits["line"])))
    fits = pa.table([*map(pc.utf8_trim_whitespace, cells.columns), lines], [*kept, "line"])
    return pa.concat_tables([fits, misfits], promote_options="default")
