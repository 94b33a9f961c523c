"""Splits text that is not flawless CSV. Each row is read by itself, so that one fault harms no other."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial


class _UnfinishedError(Exception):
    """A quoted value runs past the end of the block."""


class Rows:
    """The rows that are not empty, each with the number of lines before it and before the next."""

    def __init__(
        self, block: str, delimiter: str, width: int | None = None, *, is_whole: bool = True
    ) -> None:
        self._lines = block.removesuffix("\n").split("\n") if block else []
        self._delimiter, self._width, self._is_whole = delimiter, width, is_whole
        self._reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
        # Spark and MySQL put a backslash before a quote mark. In standard CSV, such a mark ends a value.
        is_escaped = re.search(rf'\\"[^"\n{re.escape(delimiter)}]', block)
        self._escapes = ("\\", None) if is_escaped else (None, "\\")
        self.n_read = 0

    @property
    def rest(self) -> str:
        return "".join(line + "\n" for line in self._lines[self.n_read :])

    def __iter__(self) -> Iterator[tuple[int, int, list[str]]]:
        with suppress(_UnfinishedError):
            while (start := self.n_read) < len(self._lines):
                line = self._lines[start]
                n_lines, row = self._quoted(start) if '"' in line else (1, line.split(self._delimiter))
                self.n_read += n_lines
                # Old programs end a file with Ctrl-Z.
                if line and any(row := [cell.strip() for cell in row]) and row != ["\x1a"]:
                    yield start, self.n_read, row

    def _quoted(self, start: int) -> tuple[int, list[str]]:
        """The lines and fields of the likeliest reading that gives a row of the right width."""
        readings = []
        for escape in self._escapes:
            with suppress(csv.Error):
                row = next(reader := self._reader(self._from(start), strict=True, escapechar=escape))
                lines = self._lines[start : start + reader.line_num]
                if not self._are_rows(lines, self._width or len(row)):
                    readings.append((len(lines), row))
                if escape or '\\"' not in "".join(lines):
                    break
        readings.sort(key=lambda reading: reading[0])
        line = self._lines[start]
        # The quote marks may be mere text. A closed pair around a separator is not, unless that is a tab.
        if self._delimiter == "\t" or not readings or readings[0][0] > 1:
            cells = [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in line.split(self._delimiter)]
            readings += [(1, cells), (1, next(self._reader([line])))]
        # A row that fits no reading takes only its own line, so that no other goes uncounted.
        misfit = min(readings, key=lambda reading: reading[0])
        return next((reading for reading in readings if self._width in (None, len(reading[1]))), misfit)

    def _from(self, start: int) -> Iterator[str]:
        yield from (self._lines[at] + "\n" for at in range(start, len(self._lines)))
        if not self._is_whole:
            raise _UnfinishedError

    def _are_rows(self, lines: list[str], width: int) -> bool:
        """Whether a stray quote mark has run on over whole rows. In prose, a space follows a comma."""
        rows = [line for line in lines if line]
        is_prose = all(re.search("[,;] ", line) for line in rows[1:]) and self._delimiter in ",;"
        n_whole = sum(line.count(self._delimiter) + 1 == width for line in rows)
        return n_whole > max(1, len(rows) / 2) and not is_prose
