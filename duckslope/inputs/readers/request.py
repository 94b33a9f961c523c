"""What a reader is asked for, and what it delivers."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from duckslope.engines import Engine
from duckslope.engines.failures import ShortageError
from duckslope.errors import DuckslopeError
from duckslope.inputs.layouts import Layout
from duckslope.inputs.roles import Columns, assign_columns, count_known_names, recalled
from duckslope.settings import InputOptions, flag

# The most of a library's message, or of a list of tables, that fits in a message of ours.
_SHOWN_LENGTH = 400


@dataclass(frozen=True)
class Cells:
    """An input's unparsed values."""

    columns: Columns
    # A query of `line`, `problem`, and each role's column as BIGINT, DOUBLE, TIMESTAMP or VARCHAR.
    select: str
    # Whether the attributes of --items came with types.
    is_typed: bool = False
    # The user ids that stand for nobody in this format.
    anonymous: tuple[str, ...] = ()


@dataclass(frozen=True)
class Request:
    # The input's name in messages.
    name: str
    layout: Layout
    options: InputOptions
    # The options of an earlier file, which hold only where this one does not speak against them.
    remembered: InputOptions
    engine: Engine
    partitions: Mapping[str, str | None]
    # Frees what the cells rest on, once they are parsed.
    cleanup: ExitStack
    # What the summary should say about how the input was read.
    notes: list[str] = field(default_factory=list)

    @property
    def task(self) -> str:
        return f"read {self.name}"

    @contextmanager
    def blaming(self, fault: str) -> Iterator[None]:
        """Takes an error of DuckDB's, but for a shortage, for this fault of the input."""
        try:
            yield
        except DuckslopeError as error:
            if isinstance(error, ShortageError) or not error.__cause__:
                raise
            raise DuckslopeError(f"{self.name} {fault} ({_short(str(error.__cause__))})") from error

    def scratch_file(self) -> Path:
        return Path(self.cleanup.enter_context(TemporaryDirectory(dir=self.engine.folder)), "input")

    def store(self, select: str) -> str:
        self.cleanup.callback(self.engine.drop, table := self.engine.store(select, self.task))
        return table

    def count_known_names(self, cells: Sequence[str]) -> int:
        return count_known_names(cells, self.layout, self.options.over(self.remembered))

    def assign(self, names: Sequence[str]) -> Columns:
        options = recalled(self.options, self.remembered, names, self.layout)
        return assign_columns(self.name, names, list(self.partitions), self.layout, options)

    def choose(self, parts: Sequence[str], kind: str, *likely: Sequence[str]) -> str:
        """The table, sheet or file that was asked for, or else the one that stands out among the `likely`."""
        option = self.layout.table_option

        def called(name: str | None) -> list[str]:
            return [p for p in parts if name and name.lower() in (p.lower(), p.lower().rpartition("/")[2])]

        usual = [p for p in likely[0] if re.fullmatch(rf"(?i)(.*/)?({self.layout.usual_part})(\.\w+)?", p)]
        wanted, earlier = getattr(self.options, option), getattr(self.remembered, option)
        for found in [called(wanted)] if wanted else [called(earlier), *likely, usual]:
            if len(found) == 1:
                self.notes.extend([f"{kind} {found[0]!r}"] * (len(parts) > 1))
                return found[0]
        if not parts:
            raise DuckslopeError(f"{self.name} holds no {kind}, so it has no ratings. Export it again.")
        problem = f"has no {kind} {wanted!r}" if wanted else f"has no {kind} that is clearly the one to read"
        raise DuckslopeError(
            f"{self.name} {problem}. Give {flag(option)} one of: {_short(', '.join(parts))}."
        )


def _short(text: str) -> str:
    return textwrap.shorten(text, _SHOWN_LENGTH)
