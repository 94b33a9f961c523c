"""Learns from the first lines of delimited text how its fields are separated."""

import csv
import re

from duckslope.inputs.readers.header import named_row, usual_width
from duckslope.inputs.readers.request import Request

SEPARATORS = ("::", "\t", ";", "|", ",", " ")
_HEAD_LINES = 200
_HEAD_LINE_BYTES = 10_000


def delimiter_of(separator: str) -> str:
    return "\x1f" if separator == "::" else separator


def normalized(text: bytes, separator: str) -> bytes:
    """The text with one delimiter between fields."""
    if separator == " ":
        text = re.sub(b"  +", b" ", text.replace(b"\t", b" "))
        return text.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")
    return text.replace(b"::", b"\x1f") if separator == "::" else text


def head_lines(text: bytes) -> list[bytes]:
    """The first lines, with their line ends."""
    return [
        match[0] for _, match in zip(range(_HEAD_LINES), re.finditer(b"[^\n]*\n|[^\n]+", text), strict=False)
    ]


def split_head(lines: list[bytes], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the number of lines above each."""
    delimiter = delimiter_of(separator)
    # The csv module refuses very long fields, and their middle says nothing about the layout.
    plain = b'[^"\n' + re.escape(delimiter.encode()) + b"]"
    long_run = re.compile(b"(%b{200})%b+" % (plain, plain))
    short = (long_run.sub(rb"\1", normalized(line, separator))[:_HEAD_LINE_BYTES] for line in lines)
    reader = csv.reader(
        (line.decode(errors="replace") for line in short), delimiter=delimiter, skipinitialspace=True
    )
    rows, starts = [], [0]
    try:
        for row in reader:
            rows.append(row)
            starts.append(reader.line_num)
    except csv.Error:
        pass  # A stray quote mark ran on; the rows before it are enough.
    return rows, starts


def choose_separator(lines: list[bytes], request: Request) -> str:
    def merit(separator: str) -> tuple[bool, bool, bool, bool, float]:
        rows, _ = split_head(lines, separator)
        width, share = usual_width(rows)
        splits = width > 1 and share >= 0.5
        has_header = named_row(rows, request.layout, request.all_choices) is not None
        # Spaces come last, since they also occur in dates, titles and names.
        is_mark = separator != " "
        has_enough = splits and width >= len(request.layout.required)
        return is_mark and has_header, has_enough, is_mark and splits, has_header, share

    return max(SEPARATORS, key=merit)
