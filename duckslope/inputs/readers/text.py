"""Bytes to text, a block at a time."""

import re
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path

lazy import ftfy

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
        # The first block that is not blank, from its first filled line, and the number of that line.
        line, block = next((pair for pair in self.blocks(whole_lines=False) if pair[1].strip()), (1, ""))
        self.head = block.lstrip("\n")
        self.first_line = line + len(block) - len(self.head)

    def blocks(self, line: int = 1, *, whole_lines: bool = True) -> Iterator[tuple[int, str]]:
        """The text from this line on, with plain newlines. Each block has the number of its first line."""
        try:
            with self._path.open(encoding=self._encoding) as file:
                for _ in range(line - 1):
                    file.readline()
                while block := file.read(BLOCK_SIZE):
                    block += file.readline(MAX_LINE_LENGTH + 1 if whole_lines else BLOCK_SIZE)
                    if line == 1:
                        block = block.lstrip("\ufeff")
                        # A review may hold a zero byte, but the first line of a table does not.
                        if "\0" in block.lstrip().partition("\n")[0]:
                            raise UnicodeError
                    yield line, self._ended(block, line) if whole_lines else block
                    line += block.count("\n")
        except UnicodeError as error:
            raise DuckslopeError(
                f"{self._name} is not text in {self._encoding}, or not all of it is. "
                "Name its encoding with --encoding, or save it again as UTF-8."
            ) from error

    def _ended(self, block: str, line: int) -> str:
        """The block with a newline after its last line, which is the only one that can be too long."""
        if len(block) - block.rfind("\n", 0, -1) - 2 > MAX_LINE_LENGTH:
            line += block.count("\n", 0, -1)
            raise DuckslopeError(
                f"{self._name}, line {line}: the line is past the limit of {MAX_LINE_LENGTH:,} characters. "
                "Put each record on a line of its own."
            )
        return block if block.endswith("\n") else block + "\n"


def _encoding(path: Path, remembered: str | None) -> str:
    """What ftfy makes of the first bytes past ASCII. The rest of the file must then agree."""
    with path.open("rb") as file:
        block = next(filterfalse(bytes.isascii, iter(lambda: file.read(BLOCK_SIZE), b"")), b"")
        sample = next(re.finditer(rb"[\x80-\xff]+|$", block + file.read(BLOCK_SIZE)))[0]
    # Padded to an even length, which UTF-16 must have.
    guess = ftfy.guess_bytes(sample + b" " * (len(sample) % 2))[1].removesuffix("-variants")
    # Only Unicode can be told from the bytes, so for other text an earlier --encoding is the better guide.
    is_unicode = [name.lower().startswith("utf") for name in (guess, remembered or "")]
    return remembered if remembered and not any(is_unicode) else guess
