"""What a reader is asked for, and what it delivers."""

import re
import textwrap
from collections.abc import Hashable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from duckslope.engines import Engine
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

    def damaged(self, cause: BaseException | None) -> DuckslopeError:
        return DuckslopeError(
            f"Could not read {self.name}, which looks damaged or cut short. Export or download it again. "
            f"({textwrap.shorten(str(cause), _SHOWN_LENGTH)})"
        )

    def scratch_file(self) -> Path:
        return Path(self.cleanup.enter_context(TemporaryDirectory(dir=self.engine.folder)), "input")

    def store(self, select: str) -> str:
        self.cleanup.callback(self.engine.drop, table := self.engine.store(select, self.task))
        return table

    def count_known_names(self, cells: Sequence[str]) -> int:
        return max(
            count_known_names(cells, self.layout, chosen) for chosen in (self.options, self.remembered)
        )

    def assign(self, names: Sequence[str]) -> Columns:
        options = recalled(self.options, self.remembered, names, self.layout)
        return assign_columns(self.name, names, list(self.partitions), self.layout, options)

    def own_positions(self, columns: Columns) -> dict[str, int]:
        """The place of each column of the cells that the input holds itself, rather than its path."""
        n_own = len(columns.names) - len(self.partitions)
        return {role.column: at for role, at in columns.positions.items() if at < n_own}

    def choose(self, parts: Sequence[str], kind: str, *likely: Sequence[str]) -> str:
        """The table, sheet or file that was asked for, or else the first to be the only `likely` one."""
        option = self.layout.table_option

        def called(name: str | None) -> list[str]:
            return [p for p in parts if name and name.lower() in (p.lower(), p.lower().rpartition("/")[2])]

        wanted = getattr(self.options, option)
        choices = [called(wanted)] if wanted else [called(getattr(self.remembered, option)), *likely]
        if chosen := next((found for found in choices if len(found) == 1), None):
            self.notes.extend([f"{kind} {chosen[0]!r}"] * (len(parts) > 1))
            return chosen[0]
        if not parts:
            raise DuckslopeError(
                f"{self.name} holds no {kind} with data, so it has no ratings. Export it again."
            )
        problem = f"has no {kind} {wanted!r}" if wanted else f"has no {kind} that is clearly the one to read"
        raise DuckslopeError(
            f"{self.name} {problem}. Give {flag(option)} one of: {textwrap.shorten(', '.join(parts), _SHOWN_LENGTH)}."
        )

    def usually_named(self, parts: Sequence[str]) -> list[str]:
        pattern = rf"({self.layout.usual_part})(\.\w+)?"
        return [part for part in parts if re.fullmatch(pattern, PurePosixPath(part).name, re.IGNORECASE)]


class Pile:
    """Rows that come in any number of lots, kept in one table for each shape."""

    def __init__(self, engine: Engine, cleanup: ExitStack) -> None:
        self._engine, self._cleanup = engine, cleanup
        self.tables: dict[Hashable, str] = {}

    def add(self, select: str, shape: Hashable, task: str) -> None:
        if shape in self.tables:
            self._engine.execute(f"insert into {self.tables[shape]}\n{select}", task)
        else:
            self.tables[shape] = self._engine.store(select, task)
            self._cleanup.callback(self._engine.drop, self.tables[shape])
