"""Bytes to text, a block at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.request import Request

MAX_LINE_LENGTH = 16_000_000
# Large enough that the cost of starting on a block is lost in it, and small beside any memory limit.
BLOCK_SIZE = 1 << 23
# One emoji makes Python take this many bytes for every character of a block.
_WIDEST_CHARACTER = 4


class Text:
    def __init__(self, path: Path, request: Request) -> None:
        self._path, self._name = path, request.name
        self._encoding = request.options.encoding or _encoding(path, request.remembered.encoding)
        if self._encoding != "utf-8":
            request.notes.append(f"encoding {self._encoding.removeprefix('sloppy-')}")
        # The number of the first line that is not empty, and the block that starts with it.
        self.first_line = 1
        self.head = next(self.blocks(whole_lines=False), "")
        # A review may hold a zero byte, but the first line of a table does not.
        if "\0" in self.head.partition("\n")[0]:
            raise self._not_text()

    def blocks(self, *, whole_lines: bool = True) -> Iterator[str]:
        """The text from `first_line` on, with plain newlines."""
        line, has_begun, size = 1, False, BLOCK_SIZE // _WIDEST_CHARACTER
        with self._path.open(encoding=self._encoding) as file:
            try:
                while block := file.read(size):
                    block += file.readline(MAX_LINE_LENGTH + 1 if whole_lines else BLOCK_SIZE)
                    size = BLOCK_SIZE if block.isascii() else BLOCK_SIZE // _WIDEST_CHARACTER
                    # Only the last line of a block can be too long.
                    if whole_lines and len(block) - block.rfind("\n", 0, -1) - 2 > MAX_LINE_LENGTH:
                        raise self._too_long()
                    if not has_begun:
                        blank, block = block, block.lstrip("\ufeff\n")
                        self.first_line = line = line + blank.count("\n", 0, len(blank) - len(block))
                    if has_begun := bool(block):
                        yield block
            except UnicodeError as error:
                raise self._not_text() from error

    def _not_text(self) -> DuckslopeError:
        return DuckslopeError(
            f"{self._name} is not text in {self._encoding}, or not all of it is. "
            "Name its encoding with --encoding, or save it again as UTF-8."
        )

    def _too_long(self) -> DuckslopeError:
        with self._path.open(encoding=self._encoding) as file:
            lines = iter(lambda: file.readline(MAX_LINE_LENGTH + 2), "")
            number = next(n for n, line in enumerate(lines, 1) if len(line) > MAX_LINE_LENGTH + 1)
        return DuckslopeError(
            f"{self._name}, line {number}: the line is past the limit of {MAX_LINE_LENGTH:,} characters. "
            "Put each record on a line of its own."
        )


def _encoding(path: Path, remembered: str | None) -> str:
    """What ftfy makes of the first bytes past ASCII. The rest of the file must then agree."""
    with path.open("rb") as file:
        while (block := file.read(BLOCK_SIZE)).isascii():
            if not block:
                return "utf-8"
        sample = next(re.finditer(rb"[\x80-\xff]+", block + file.read(BLOCK_SIZE)))[0]
    import ftfy

    # Padded to an even length, which UTF-16 must have.
    guess = ftfy.guess_bytes(sample + b" " * (len(sample) % 2))[1].removesuffix("-variants")
    # Only Unicode can be told from the bytes, so for other text an earlier --encoding is the better guide.
    is_unicode = [name.lower().startswith("utf") for name in (guess, remembered or "")]
    return remembered if remembered and not any(is_unicode) else guess
