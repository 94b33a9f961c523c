"""Bytes to text."""

from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from duckslope.errors import DuckslopeError

MAX_LINE_CHARACTERS = 16_000_000
_PIECE = 1 << 20


def read_text(path: Path, name: str, encoding: str | None) -> Iterator[str]:
    """The file in pieces of whole lines, each line ending in a plain newline."""
    if encoding is None:
        # Left to consider every encoding, the detector turns French into Czech.
        match = charset_normalizer.from_path(
            path,
            cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"],
            threshold=100,
            preemptive_behaviour=False,
        ).best()
        encoding = match.encoding if match else "utf_8"
    not_text = f"{name} is not text in {encoding}. If it is a text file, name its encoding with --encoding."
    try:
        with path.open(encoding=encoding) as file:
            while piece := file.read(_PIECE):
                rest = file.readline(MAX_LINE_CHARACTERS)
                if "\0" in piece or "\0" in rest:
                    raise DuckslopeError(not_text)
                if len(rest) == MAX_LINE_CHARACTERS:
                    raise DuckslopeError(
                        f"{name} has a line of over {MAX_LINE_CHARACTERS:,} characters. "
                        "Put each rating on its own line."
                    )
                piece = (piece + rest).removeprefix("\ufeff")
                yield piece if piece.endswith("\n") else piece + "\n"
    except UnicodeError as error:
        raise DuckslopeError(not_text) from error
