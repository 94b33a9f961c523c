"""Rows that come in any number of lots, which would be too many for one query to join."""

from collections.abc import Hashable
from contextlib import ExitStack

from duckslope.engines import Engine


class Pile:
    """One table for each shape of rows, until `cleanup` drops them."""

    def __init__(self, engine: Engine, cleanup: ExitStack) -> None:
        self._engine, self._cleanup = engine, cleanup
        self.tables: dict[Hashable, str] = {}

    def add(self, select: str, shape: Hashable, task: str) -> None:
        if shape in self.tables:
            self._engine.execute(f"insert into {self.tables[shape]}\n{select}", task)
        else:
            self.tables[shape] = self._engine.store(select, task)
            self._cleanup.callback(self._engine.drop, self.tables[shape])
