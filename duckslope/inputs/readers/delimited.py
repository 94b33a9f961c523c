"""CSV, TSV and their relatives. Every field is read as text, so no id is ever altered."""

import csv
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from itertools import chain, islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.batches import batch_of, stored
from duckslope.inputs.readers.header import HEAD_ROWS, find_header, named_row, usual_width
from duckslope.inputs.readers.quotes import Rows
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.readers.text import MAX_LINE_LENGTH, Text

# Each separator, with the one character that stands for it while the text is split.
_DELIMITERS = {"::": "\x1f", "\t": "\t", ";": ";", "|": "|", ",": ",", " ": " "}


def read_delimited(text: Text, request: Request) -> Cells:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_LENGTH))
    separator, head = _sniff(text, request)
    if not head:
        raise DuckslopeError(f"{request.name} starts with no data, so it has no ratings. Export it again.")
    header = find_header([row for _, _, row in head], request)
    columns = request.assign(header.names)
    start = head[header.first_data_row - 1][1] if header.first_data_row else 0
    batches = _batches(text, start, separator, request.own_positions(columns), header.width)
    return Cells(columns, stored(batches, request))


def _sniff(text: Text, request: Request) -> tuple[str, list[tuple[int, int, list[str]]]]:
    """The separator that makes the best table of the first rows, and those rows."""
    *_, last = islice(re.finditer(r"\A|[^\n]+", text.head), 2 * HEAD_ROWS)
    heads = {
        separator: list(islice(Rows(_normalized(text.head[: last.end()], separator), delimiter), HEAD_ROWS))
        for separator, delimiter in _DELIMITERS.items()
        if separator == "," or separator in text.head[: last.end()]
    }

    def merit(separator: str) -> tuple[bool, bool, bool, bool, float]:
        rows = [row for _, _, row in heads[separator]]
        width, share = usual_width(rows)
        splits = width > 1 and share >= 1 / 2
        has_header = named_row(rows, request) is not None
        # Spaces come last, since they also occur in dates, titles and names.
        is_mark = separator != " "
        has_enough = splits and width >= len(request.layout.required)
        return is_mark and has_header, has_enough, is_mark and splits, has_header, share

    return (best := max(heads, key=merit)), heads[best]


def _normalized(text: str, separator: str) -> str:
    """The text with one delimiter between fields."""
    if separator == " ":
        text = re.sub("  +", " ", text.replace("\t", " "))
        return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    return text.replace(separator, _DELIMITERS[separator])


def _batches(
    text: Text, n_above: int, separator: str, positions: Mapping[str, int], width: int
) -> Iterator[pa.Table]:
    delimiter, line, rest = _DELIMITERS[separator], text.first_line + n_above, ""
    for number, block in chain(text.blocks(), [(0, "")]):
        is_last = not block or len(rest) > MAX_LINE_LENGTH
        if number == text.first_line:
            block = "".join(block.split("\n", n_above)[n_above:])
        # A quoted value may run on into the next block, which then starts with the rest of this one.
        block = rest + _normalized(block, separator)
        if tidy := not is_last and _tidy_batch(block, line, delimiter, positions, width):
            batch, n_lines, rest = tidy
        else:
            rows = Rows(block, delimiter, width, is_whole=is_last)
            batch = batch_of(((line + start, row) for start, _, row in rows), positions, width)
            n_lines, rest = rows.n_read, rows.rest
        line += n_lines
        yield batch


def _tidy_batch(
    block: str, line: int, delimiter: str, positions: Mapping[str, int], width: int
) -> tuple[pa.Table, int, str] | None:
    """The quick way, for flawless CSV: its rows, the lines that they take, and the text that is left."""
    starts, rest = None, ""
    if '"' in block:
        lines = pc.split_pattern(pa.array([block]), "\n").flatten()[:-1]
        is_open = pc.bit_wise_and(pc.cumulative_sum(pc.count_substring(lines, '"')), 1)
        ends = pc.add(pc.indices_nonzero(pc.equal(is_open, 0)).cast(pa.int64()), 1)
        if not len(ends) or (
            len(ends) < len(lines) and len(pc.count_substring(lines, delimiter).unique()) == 1
        ):
            return None
        starts, n_lines = pa.concat_arrays([pa.array([0]), ends[:-1]]), ends[-1].as_py()
        rest = "\n".join([*lines[n_lines:].to_pylist(), block[block.rfind("\n") + 1 :]])
        block, mark = block[: len(block) - len(rest)], f"\\x{ord(delimiter):02x}"
        flawless = f'^(?:(?:"(?:[^"]|"")*"|[^"\n{mark}]*)[\n{mark}])*$'
        if not pc.match_substring_regex(pa.array([block]), flawless)[0].as_py():
            return None
    names = [str(at) for at in range(width)]
    with suppress(pa.ArrowInvalid):
        table = pyarrow.csv.read_csv(
            pa.py_buffer(block.encode()),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=starts is not None, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                include_columns=[names[at] for at in positions.values()],
                check_utf8=False,
                strings_can_be_null=True,
                null_values=[""],
            ),
        )
        cells = table.columns
        # Trimming is slow, and most large files have nothing to trim.
        if not block.isascii() or any(blank in block for blank in " \t" if blank != delimiter):
            cells = list(map(pc.utf8_trim_whitespace, cells))
        is_filled = reduce(pc.or_kleene, (pc.binary_length(column).cast(pa.bool_()) for column in cells))
        if starts is None:
            starts, n_lines = pa.arange(0, len(table)), len(table)
        cells += [pc.add(starts, line), pa.nulls(len(table), pa.string())]
        batch = pa.table(cells, [*positions, "line", "problem"])
        return (
            batch if pc.all(is_filled, skip_nulls=False).as_py() else batch.filter(is_filled),
            n_lines,
            rest,
        )
    return None
