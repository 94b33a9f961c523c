"""Bytes to UTF-8 text."""

import codecs
from pathlib import Path

import charset_normalizer
import pyarrow as pa
import pyarrow.compute as pc

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.request import Request

MAX_LINE_BYTES = 16_000_000


def read_text(path: Path, request: Request) -> bytes:
    """The file as UTF-8 with no byte order mark, each line ending in a plain newline."""
    data, encoding = path.read_bytes(), request.options.encoding
    is_utf8 = False
    if encoding is None:
        # Left to consider every encoding, the detector turns French into Czech.
        match = charset_normalizer.from_bytes(
            data,
            cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"],
            threshold=100,
            preemptive_behaviour=False,
        ).best()
        encoding = match.encoding if match else "utf_8"
        is_utf8 = match is not None and encoding == "utf_8"
    not_text = DuckslopeError(
        f"{request.name} is not text in {encoding}. If it is text, name its encoding with --encoding."
    )
    try:
        data = (data if is_utf8 else data.decode(encoding).encode()).removeprefix(codecs.BOM_UTF8)
    except UnicodeError as error:
        raise not_text from error
    if b"\0" in data:
        raise not_text
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def check_line_lengths(text: bytes, request: Request) -> None:
    start = 0
    while len(text) - start > MAX_LINE_BYTES:
        if (end := text.rfind(b"\n", start, start + MAX_LINE_BYTES + 1)) < 0:
            number = text.count(b"\n", 0, start) + 1
            raise DuckslopeError(
                f"{request.name}, line {number}: the line is past the limit of {MAX_LINE_BYTES:,} bytes. "
                "Put each record on a line of its own."
            )
        start = end + 1


def numbered_lines(text: bytes) -> pa.Table:
    """The columns `line` and `text`."""
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
    table = pa.table({"line": pa.arange(1, len(lines) + 1), "text": lines})
    # DuckDB gives each batch to one thread.
    return pa.Table.from_batches(table.to_batches(100_000))
