"""CSV, TSV and their relatives. Every field is read as text, so no id is ever altered."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

import pyarrow as pa

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.batches import batch_of, stored
from duckslope.inputs.readers.flawed import Rows
from duckslope.inputs.readers.flawless import split_flawless
from duckslope.inputs.readers.header import HEAD_ROWS, find_header, named_row, usual_width
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.readers.text import MAX_LINE_LENGTH, Text

# Each separator, with the one character that stands for it while the text is split.
_DELIMITERS = {"::": "\x1f", "\t": "\t", ";": ";", "|": "|", ",": ",", " ": " "}


def read_delimited(text: Text, request: Request) -> Cells:
    # The csv module has one limit for the whole process, and its default is below a long review.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_LENGTH))
    separator, head = _sniff(text, request)
    if not head:
        raise DuckslopeError(f"{request.name} starts with no data, so it has no ratings. Export it again.")
    header = find_header([row for _, _, row in head], request)
    columns = request.assign(header.names)
    start = head[header.first_data_row - 1][1] if header.first_data_row else 0
    batches = _batches(text, start, separator, columns.own, header.width)
    return Cells(columns, stored(batches, request))


def _sniff(text: Text, request: Request) -> tuple[str, list[tuple[int, int, list[str]]]]:
    """The separator that makes the best table of the first rows, and those rows."""
    *_, last = islice(re.finditer(r"\A|[^\n]+", text.head), HEAD_ROWS)
    head = text.head[: last.end()]
    heads = {
        separator: list(Rows(_normalized(head, separator), delimiter))
        for separator, delimiter in _DELIMITERS.items()
        if separator == "," or separator in head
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

    best = max(heads, key=merit)
    return best, heads[best] if all(heads.values()) else []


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
    for number, block in enumerate(chain(text.blocks(), [""])):
        is_last = not block or len(rest) > MAX_LINE_LENGTH
        if number == 0:
            block = "".join(block.split("\n", n_above)[n_above:])
        # A quoted value may run on into the next block, which then starts with the rest of this one.
        padded = rest + _normalized(block, separator)
        block = padded.lstrip("\n")
        line += len(padded) - len(block)
        if flawless := not is_last and split_flawless(block, line, delimiter, kept, width):
            batch, n_lines, rest = flawless
        else:
            rows = Rows(block, delimiter, width, is_whole=is_last)
            batch = batch_of(((line + start, row) for start, _, row in rows), kept, width)
            n_lines, rest = rows.n_read, rows.rest
        line += n_lines
        yield batch
