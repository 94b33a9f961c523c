"""Bytes to text, a block at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.request import Request

MAX_LINE_LENGTH = 16_000_000
# Large enough that the cost of starting on a block is lost in it, and small beside any memory limit.
BLOCK_SIZE = 1 << 22


class Text:
    def __init__(self, path: Path, request: Request) -> None:
        self._path, self._name = path, request.name
        self._encoding = request.options.encoding or _encoding(path, request.remembered.encoding)
        if self._encoding != "utf-8":
            request.notes.append(f"encoding {self._encoding.removeprefix('sloppy-')}")
        # The first block that is not blank, and the number of its first line.
        self.first_line, self.head = next(self.blocks(whole_lines=False), (1, ""))

    def blocks(self, *, whole_lines: bool = True) -> Iterator[tuple[int, str]]:
        """The text from its first filled line on, with plain newlines, and each block's first line."""
        not_text = DuckslopeError(
            f"{self._name} is not text in {self._encoding}, or not all of it is. "
            "Name its encoding with --encoding, or save it again as UTF-8."
        )
        line, has_begun = 1, False
        with self._path.open(encoding=self._encoding) as file:
            try:
                while block := file.read(BLOCK_SIZE):
                    block += file.readline(MAX_LINE_LENGTH + 1 if whole_lines else BLOCK_SIZE)
                    # A review may hold a zero byte, but the first line of a table does not.
                    if not has_begun and "\0" in block.lstrip().partition("\n")[0]:
                        raise not_text
                    next_line = line + block.count("\n")
                    if whole_lines:
                        self._check_last_line(block, next_line - block.endswith("\n"))
                    if not has_begun:
                        block = block.lstrip("\ufeff\n")
                        line, has_begun = next_line - block.count("\n"), bool(block)
                    if block:
                        yield line, block
                    line = next_line
            except UnicodeError as error:
                raise not_text from error

    def _check_last_line(self, block: str, line: int) -> None:
        """No other line of a block can be too long."""
        if len(block) - block.rfind("\n", 0, -1) - 1 - block.endswith("\n") > MAX_LINE_LENGTH:
            raise DuckslopeError(
                f"{self._name}, line {line}: the line is past the limit of {MAX_LINE_LENGTH:,} characters. "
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
