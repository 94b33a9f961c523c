"""CSV, TSV and their relatives. Every field is read as text, so no id is ever altered."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.cells import Cells, make_cells
from duckslope.inputs.readers.dialect import (
    choose_separator,
    delimiter_of,
    head_lines,
    normalized,
    split_head,
)
from duckslope.inputs.readers.header import Header, filled, find_header, usual_width
from duckslope.inputs.readers.request import Request
from duckslope.inputs.readers.text import MAX_LINE_BYTES, check_line_lengths


@dataclass
class _Parsed:
    table: pa.Table
    # The number and text of each record that has another number of fields.
    misfits: list[tuple[int, str]]

    @property
    def n_records(self) -> int:
        return len(self.table) + len(self.misfits)


def _parse(body: pa.Buffer, delimiter: str, width: int, wanted: Iterable[int], *, quoted: bool) -> _Parsed:
    names = [str(index) for index in range(width)]
    misfits: list[tuple[int, str]] = []

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        misfits.append((row.number, row.text))
        return "skip"

    def read(*, carefully: bool) -> pa.Table:
        return pyarrow.csv.read_csv(
            body,
            pyarrow.csv.ReadOptions(
                column_names=names,
                use_threads=not carefully,
                block_size=min(len(body) + 1, 64 * MAX_LINE_BYTES) if carefully else None,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                quote_char='"' if quoted else False,
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=keep if carefully else None,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                include_columns=[str(index) for index in wanted],
                check_utf8=False,
            ),
        )

    try:
        return _Parsed(read(carefully=False), [])
    except pa.ArrowInvalid:
        # Only a single thread knows the numbers of the rows that do not fit.
        return _Parsed(read(carefully=True), misfits)


def _record_numbers(parsed: _Parsed) -> pa.Array:
    """The number, from 1, of each row of the table and then of each misfit."""
    numbers = pa.arange(1, parsed.n_records + 1)
    if not parsed.misfits:
        return numbers
    misfit_numbers = pa.array([number for number, _ in parsed.misfits], pa.int64())
    return pa.concat_arrays([numbers.filter(pc.invert(pc.is_in(numbers, misfit_numbers))), misfit_numbers])


def _first_lines(parsed: _Parsed, numbers: pa.Array) -> pa.Array:
    """The line on which each record starts, where quoted values hold line breaks."""
    breaks = pc.count_substring(pc.binary_join_element_wise(*parsed.table.columns, ""), "\n")
    misfit_breaks = pa.array([text.count("\n") for _, text in parsed.misfits], pa.int32())
    in_order = pa.concat_arrays([*breaks.chunks, misfit_breaks]).take(pc.sort_indices(numbers))
    breaks_before = pc.subtract(pc.cumulative_sum(in_order.cast(pa.int64())), in_order)
    return pc.add(numbers, breaks_before.take(pc.subtract(numbers, 1)))


def _has_swallowed_rows(parsed: _Parsed, delimiter: str, width: int) -> bool:
    """Whether a quote mark that was only part of some text has run on over whole rows."""
    mark = re.escape(delimiter) if delimiter.isprintable() else delimiter

    def fields(count: int) -> str:
        # RE2 repeats at most 1,000 times.
        return f"([^\n{mark}]*{mark}){{{min(count, 1000) - 1}}}[^\n{mark}]*"

    def count(column: pa.Array, pattern: str) -> int:
        return int(pc.sum(pc.match_substring_regex(column, pattern)).as_py() or 0)

    whole_row = f"\n{fields(width)}(\n|$)"
    misfits = pa.array([text for _, text in parsed.misfits], pa.string())
    spanning, swallowing = count(misfits, "\n"), count(misfits, whole_row)
    for index, column in enumerate(parsed.table.columns):
        spanning += count(column, "\n")
        # The rest of one row and the start of the next, up to a quote mark in the same column.
        swallowing += count(column, f"{whole_row}|^{fields(width - index)}\n{fields(index + 1)}$")
    # A line of prose can have a row's number of commas by chance, but hardly of tabs.
    return swallowing > 0 and delimiter != " " and (delimiter not in ",;" or swallowing * 2 > spanning)


def _unquoted(column: pa.ChunkedArray) -> pa.ChunkedArray:
    inner = pc.replace_substring(pc.utf8_slice_codeunits(column, 1, -1), '""', '"')
    return pc.if_else(pc.match_substring_regex(column, '^".*"$'), inner, column)


def _data_width(header: Header, rows: Sequence[Sequence[str]]) -> int:
    """The fields in a row of data, which may differ from the header's by separators at the end."""
    width = usual_width(rows)[0]
    n_named = max(index + 1 for index, cell in enumerate(header.names) if cell.strip())
    overflows = any(filled(row[len(header.names) :]) for row in rows if len(row) == width)
    return len(header.names) if width < n_named or overflows else width


def read_delimited(text: bytes, request: Request, separator: str | None = None) -> Cells:
    check_line_lengths(text, request)
    head = head_lines(text)
    separator = separator or choose_separator(head, request)
    rows, starts = split_head(head, separator)
    if not any(map(filled, rows)):
        raise DuckslopeError(f"{request.name} starts with no data, so it has no ratings. Export it again.")
    header = find_header(rows, request.layout, request.all_choices)
    positions = request.assign(header.names, has_header=header.has_names)
    delimiter, width = delimiter_of(separator), _data_width(header, rows[header.first_data_row :])

    n_above = starts[header.first_data_row]
    text = normalized(text, separator)
    start = sum(map(len, head_lines(text)[:n_above]))
    body = pa.py_buffer(text)[start:] if start < len(text) else pa.py_buffer(b"\n")
    wanted = list(positions.values())
    is_quoted = separator != "::" and b'"' in text
    parsed = _parse(body, delimiter, width, wanted, quoted=is_quoted)
    lines = _record_numbers(parsed)
    keeps_quotes = any(f'{delimiter} "'.encode() in line for line in head)
    if is_quoted and parsed.n_records <= text.count(b"\n", start, -1):
        parsed = _parse(body, delimiter, width, range(width), quoted=True)
        if _has_swallowed_rows(parsed, delimiter, width):
            parsed, keeps_quotes = _parse(body, delimiter, width, wanted, quoted=False), True
            lines = _record_numbers(parsed)
        else:
            lines = _first_lines(parsed, lines)

    table = parsed.table.select([str(index) for index in wanted])
    # Trimming is slow, and most large files have nothing to trim.
    if not text.isascii() or any(
        text.find(blank.encode(), start) >= 0 for blank in " \t" if blank != delimiter
    ):
        table = pa.table([pc.utf8_trim_whitespace(column) for column in table.columns], table.column_names)
    if keeps_quotes:
        table = pa.table([_unquoted(column) for column in table.columns], table.column_names)
    table = _with_misfits(table, parsed, delimiter, width).append_column("line", pc.add(lines, n_above))
    if not pc.all(is_filled := _is_filled(table), skip_nulls=False).as_py():
        table = table.filter(is_filled)
    return make_cells(
        request.name, header.names, positions, table.columns[:-2], table["line"], table["problem"]
    )


def _with_misfits(table: pa.Table, parsed: _Parsed, delimiter: str, width: int) -> pa.Table:
    """The table with a `problem` column, and a row of nothing else for each misfit."""

    def problem(text: str) -> str | None:
        if not text.replace(delimiter, "").strip(' \t"\x1a'):
            return None
        n_fields = re.sub('"[^"]*"', "", text).count(delimiter) + 1
        return f"the row has {n_fields} field{'s' * (n_fields > 1)}, not {width}"

    table = table.append_column("problem", pa.nulls(len(table), pa.string()))
    if not parsed.misfits:
        return table
    misfits = pa.table({"problem": pa.array([problem(text) for _, text in parsed.misfits], pa.string())})
    return pa.concat_tables([table, misfits], promote_options="default")


def _is_filled(table: pa.Table) -> pa.ChunkedArray:
    is_filled = pc.is_valid(table["problem"])
    for column in table.columns[:-2]:
        is_filled = pc.or_kleene(is_filled, pc.binary_length(column).cast(pa.bool_()))
    return is_filled
