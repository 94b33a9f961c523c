"""CSV, TSV and their relatives. Every field is read as text, so no id is ever altered."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from duckslope.errors import DuckslopeError
from duckslope.readers.cells import Cells, make_cells
from duckslope.readers.header import filled, find_header, named_row, usual_width
from duckslope.readers.layouts import Layout, assign_columns
from duckslope.readers.text import read_text
from duckslope.settings import InputOptions

SEPARATORS = ("::", "\t", ";", "|", ",", " ")
_HEAD_LINES = 200
_HEAD_CELL = 10_000


def _delimiter(separator: str) -> str:
    return "\x1f" if separator == "::" else separator


def _normalized(text: str, separator: str) -> str:
    """The text with one character between fields."""
    if separator == " ":
        text = re.sub("  +", " ", text.replace("\t", " "))
        return text.replace(" \n", "\n").replace("\n ", "\n").removeprefix(" ")
    return text.replace("::", "\x1f") if separator == "::" else text


def _split_head(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the line after which each starts. Only the layout is learnt from them."""
    # The csv module refuses very long fields, and their middle says nothing about the layout.
    long_run = re.compile(
        f'([^"{re.escape(_delimiter(separator))}\n]{{80}})[^"{re.escape(_delimiter(separator))}\n]+'
    )
    short = [long_run.sub(r"\1", _normalized(line, separator))[:_HEAD_CELL] for line in lines]
    reader = csv.reader(short, delimiter=_delimiter(separator), skipinitialspace=True)
    rows, starts = [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        pass  # A stray quote mark ran on; the rows before it are enough.
    return rows, starts


def _choose_separator(lines: list[str], layout: Layout, options: InputOptions) -> str:
    def merit(separator: str) -> tuple[bool, bool, bool, bool, float]:
        rows, _ = _split_head(lines, separator)
        width, share = usual_width(rows)
        splits = width > 1 and share >= 0.5
        has_header = named_row(rows, layout, options) is not None
        # Spaces come last, since they also occur in dates, titles and names.
        is_mark = separator != " "
        return (
            is_mark and has_header,
            splits and width >= len(layout.required),
            is_mark and splits,
            has_header,
            share,
        )

    return max(SEPARATORS, key=merit)


@dataclass
class _Parsed:
    table: pa.Table
    # The number and text of each record that has another number of fields.
    misfits: list[tuple[int, str]]

    @property
    def n_records(self) -> int:
        return len(self.table) + len(self.misfits)


def _parse(path: Path, delimiter: str, width: int, wanted: Iterable[int], *, quoted: bool) -> _Parsed:
    misfits: list[tuple[int, str]] = []

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        misfits.append((row.number, row.text))
        return "skip"

    names = [str(index) for index in range(width)]
    table = pyarrow.csv.read_csv(
        path,
        # Only a single thread knows the numbers of the rows that do not fit.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 26),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter,
            quote_char='"' if quoted else False,
            newlines_in_values=quoted,
            ignore_empty_lines=False,
            invalid_row_handler=keep,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            include_columns=[str(index) for index in wanted],
            check_utf8=False,
        ),
    )
    return _Parsed(table, misfits)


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
    whole_row = f"\n([^\n{mark}]*{mark}){{{min(width, 1000) - 1}}}[^\n{mark}]*(\n|$)"
    spanning = 0
    rows_inside = 0
    for column in [*parsed.table.columns, pa.array([text for _, text in parsed.misfits], pa.string())]:
        spanning += pc.sum(pc.match_substring(column, "\n")).as_py() or 0
        rows_inside += pc.sum(pc.match_substring_regex(column, whole_row)).as_py() or 0
    return rows_inside > 0 and delimiter != " " and (delimiter != "," or rows_inside * 2 > spanning)


def _unquoted(column: pa.ChunkedArray) -> pa.ChunkedArray:
    inner = pc.replace_substring(pc.utf8_slice_codeunits(column, 1, -1), '""', '"')
    return pc.if_else(pc.match_substring_regex(column, '^".*"$'), inner, column)


def _write_body(pieces: Iterator[str], separator: str, path: Path) -> tuple[int, bool]:
    """Writes the rows as plain UTF-8, and returns their number of lines and whether they have quote marks."""
    n_lines, has_quotes = 0, False
    with path.open("wb") as file:
        for piece in pieces:
            n_lines += piece.count("\n")
            has_quotes = has_quotes or '"' in piece
            file.write(_normalized(piece, separator).encode())
        # An empty line, so that there is always something to parse.
        file.write(b"\n")
    return n_lines + 1, has_quotes


def read_delimited(path: Path, name: str, layout: Layout, options: InputOptions, folder: Path) -> Cells:
    pieces = read_text(path, name, options.encoding)
    opening = next(pieces, "")
    if not opening.strip():
        raise DuckslopeError(f"{name} is empty, so it has no ratings. Export it again.")
    head = [line + "\n" for line in opening.split("\n", _HEAD_LINES)[:-1]]
    separator = _choose_separator(head, layout, options)
    delimiter = _delimiter(separator)
    rows, starts = _split_head(head, separator)
    header = find_header(rows, layout, options)
    positions = assign_columns(name, header.names, layout, options, has_header=header.has_names)
    data_rows = rows[header.first_data_row :]
    # A separator may end every row of data but not the header, or the other way round.
    width = usual_width(data_rows)[0]
    n_named = max(index + 1 for index, cell in enumerate(header.names) if cell.strip())
    if width < n_named or any(filled(row[len(header.names) :]) for row in data_rows if len(row) == width):
        width = len(header.names)

    n_above = starts[header.first_data_row]
    body = folder / "body.txt"
    n_lines, has_quotes = _write_body(
        itertools.chain([opening.split("\n", n_above)[-1]], pieces), separator, body
    )
    wanted = sorted(positions.values())
    parsed = _parse(body, delimiter, width, wanted, quoted=has_quotes and separator != "::")
    numbers = _record_numbers(parsed)
    keeps_quotes = any(f'{delimiter} "' in line for line in head)
    if parsed.n_records < n_lines:
        parsed = _parse(body, delimiter, width, range(width), quoted=True)
        if _has_swallowed_rows(parsed, delimiter, width):
            parsed, keeps_quotes = _parse(body, delimiter, width, wanted, quoted=False), True
            numbers = _record_numbers(parsed)
        else:
            numbers = _first_lines(parsed, numbers)
    body.unlink()

    columns = [pc.utf8_trim_whitespace(parsed.table[str(index)]) for index in positions.values()]
    table = pa.Table.from_arrays(
        [*(map(_unquoted, columns) if keeps_quotes else columns), pa.nulls(len(parsed.table), pa.string())],
        names=[*(role.column for role in positions), "problem"],
    )
    if parsed.misfits:
        problems = [_misfit_problem(text, delimiter, width) for _, text in parsed.misfits]
        misfits = pa.table({"problem": pa.array(problems, pa.string())})
        table = pa.concat_tables([table, misfits], promote_options="default")
    table = table.append_column("line", pc.add(numbers, n_above))
    table = table.filter(_is_not_blank(table, [role.column for role in positions]))
    by_role = {role: table[role.column] for role in positions}
    return make_cells(name, header.names, positions, by_role, table["line"], table["problem"])


def _misfit_problem(text: str, delimiter: str, width: int) -> str | None:
    if not text.replace(delimiter, "").strip(' \t"\x1a'):
        return None
    n_fields = re.sub('"[^"]*"', "", text).count(delimiter) + 1
    return f"the row has {n_fields} fields, not {width}"


def _is_not_blank(table: pa.Table, columns: list[str]) -> pa.ChunkedArray:
    keep = pc.is_valid(table["problem"])
    for column in columns:
        keep = pc.or_kleene(keep, pc.binary_length(table[column]).cast(pa.bool_()))
    return keep
