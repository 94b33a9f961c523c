"""What a reader is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.layouts import Layout, Role, assign_columns, recalled
from duckslope.settings import InputOptions


@dataclass(frozen=True)
class StoredTable:
    """A table that the engine can already read. Its ids are taken as they are."""

    name: str
    table: str


@dataclass(frozen=True)
class Request:
    # The input's name in messages and in skipped_rows.
    name: str
    layout: Layout
    options: InputOptions
    # The column choices of an earlier file.
    remembered: InputOptions
    engine: Engine

    @property
    def all_choices(self) -> InputOptions:
        """The options with every remembered one, by which a header is recognised."""
        return InputOptions.pick(self.remembered.chosen() | self.options.chosen())

    def assign(self, names: Sequence[str], *, has_header: bool = True) -> dict[Role, int]:
        options = recalled(self.options, self.remembered, names, self.layout, has_header=has_header)
        return assign_columns(self.name, names, self.layout, options, has_header=has_header)

    def choose(self, parts: Sequence[str], kind: str, usual: Sequence[str] = ()) -> str:
        """The table, sheet or file to read: the one asked for, the only one, or the one `usual` one."""
        wanted = self.options.table
        if wanted is None:
            found = parts if len(parts) == 1 else usual
        else:
            found = [
                part for part in parts if wanted.lower() in (part.lower(), part.lower().rpartition("/")[2])
            ]
        if len(found) == 1:
            return found[0]
        if not parts:
            raise DuckslopeError(
                f"{self.name} holds no {kind} with data, so it has no ratings. Export it again."
            )
        problem = f"holds several {kind}s" if wanted is None else f"has no {kind} {wanted!r}"
        raise DuckslopeError(f"{self.name} {problem}. Give --table one of: {', '.join(parts[:30])}.")
