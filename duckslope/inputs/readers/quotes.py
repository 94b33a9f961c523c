"""Splits text that is not flawless CSV. Each row is read by itself, so that one fault harms no other."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

# Standard CSV, and that of Spark and MySQL, which put a backslash before a quote mark.
_ESCAPES = (None, "\\")


class _UnfinishedError(Exception):
    """A quoted value runs past the end of the block."""


class Rows:
    """The rows that are not empty, each with the number of lines before it and before the next."""

    def __init__(
        self, block: str, delimiter: str, width: int | None = None, *, is_whole: bool = True
    ) -> None:
        self._lines = block.removesuffix("\n").split("\n") if block else []
        self._delimiter, self._width, self._is_whole = delimiter, width, is_whole
        self.n_read = 0

    @property
    def rest(self) -> str:
        return "".join(line + "\n" for line in self._lines[self.n_read :])

    def __iter__(self) -> Iterator[tuple[int, int, list[str]]]:
        with suppress(_UnfinishedError):
            for start, line in enumerate(self._lines):
                if line and start >= self.n_read:
                    n_lines, row = self._quoted(start) if '"' in line else (1, line.split(self._delimiter))
                    # Old programs end a file with Ctrl-Z.
                    if any(row := [cell.strip() for cell in row]) and row != ["\x1a"]:
                        yield start, start + n_lines, row
                    self.n_read = start + n_lines
                self.n_read = max(self.n_read, start + 1)

    def _quoted(self, start: int) -> tuple[int, list[str]]:
        """The first reading that gives a row of the right width."""
        line, misfits = self._lines[start], []
        # Standard CSV comes first, unless it takes the backslashes to close the line's quote marks.
        is_escaped = line.count('"') % 2 and line.count('\\"') % 2
        for escape in reversed(_ESCAPES) if is_escaped else _ESCAPES:
            with suppress(csv.Error):
                reader = csv.reader(self._from(start), strict=True, escapechar=escape, **self._dialect)
                row = next(reader)
                if not self._are_rows(self._lines[start : start + reader.line_num], len(row)):
                    if self._width in (None, len(row)):
                        return reader.line_num, row
                    misfits.append((reader.line_num, row))
        # Only with tabs is a closed pair of quote marks around a separator likely to be mere text.
        if misfits and misfits[0][0] == 1 and self._delimiter != "\t":
            return misfits[0]
        unquoted = [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in line.split(self._delimiter)]
        lenient = next(csv.reader([line], **self._dialect))
        fits = [(1, row) for row in (unquoted, lenient) if self._width in (None, len(row))]
        return (*fits, (1, lenient))[0]

    @property
    def _dialect(self) -> dict[str, Any]:
        return {"delimiter": self._delimiter, "skipinitialspace": True}

    def _from(self, start: int) -> Iterator[str]:
        for at in range(start, len(self._lines)):
            yield self._lines[at] + "\n"
        if not self._is_whole:
            raise _UnfinishedError

    def _are_rows(self, lines: list[str], width: int) -> bool:
        """Whether a stray quote mark has run on over whole rows. In prose, a space follows a comma."""
        if len(rows := [line for line in lines if line]) < 2:
            return False
        is_prose = self._delimiter != "\t" and all(f"{self._delimiter} " in line for line in rows[1:])
        n_whole = sum(line.count(self._delimiter) + 1 == (self._width or width) for line in rows)
        return not is_prose and n_whole > len(rows) / 2
