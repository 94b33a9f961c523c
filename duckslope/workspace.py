"""Computes relations in dependency order, each only once for the same SQL and inputs."""

import itertools
import time
from typing import TYPE_CHECKING, Any

from duckslope.catalog import Side, Template, templates
from duckslope.engine import Engine
from duckslope.rendering import EVERY_KEY, Block, create, render, table_name

if TYPE_CHECKING:
    import pyarrow as pa

# Rows that one block goes through, about. Larger blocks fall out of cache; smaller ones repeat scans.
BLOCK_ROWS = 16_000_000


class Workspace:
    def __init__(self, engine: Engine, **variables: Any) -> None:
        self.engine = engine
        self.variables = variables
        self._versions = itertools.count()
        # Relations that come from outside the templates' graph, such as a fold's `ratings`.
        self._given: dict[str, int] = {}
        self._fingerprints: dict[str, int] = {}
        self._current: set[str] = set()
        # For each computed relation, the seconds spent on it and on everything behind it.
        self._seconds: dict[str, dict[str, float]] = {}

    def update(self, **variables: Any) -> None:
        """Changes template variables. A relation is computed again only if its SQL or inputs change."""
        self.variables |= variables
        self._current.clear()

    def adopt(self, *names: str) -> None:
        """Takes relations that already exist as they are."""
        self._given |= {name: next(self._versions) for name in names}
        self._current.clear()

    def fill(self, table: str, template: str, **variables: Any) -> None:
        """Stores a template's rows under a name of the caller's choosing."""
        self.engine.execute(create(table, self._select(template, variables)), f"compute {table}")
        self.adopt(table)

    def store(self, table: str, rows: list[dict[str, Any]]) -> None:
        """Makes a few rows from Python readable by templates."""
        self.engine.execute(create(table, "select unnest(?, recursive := true)"), f"store {table}", [rows])
        self.adopt(table)

    def count(self, table: str) -> int:
        return int(
            self.engine.rows(f"select count(*) as n from {table_name(table)}", f"count {table}")[0]["n"]
        )

    def drop(self, *tables: str) -> None:
        for table in tables:
            self.engine.execute(f"drop table {table_name(table)}", f"drop {table}")
            del self._given[table]

    def rows(self, template: str, **variables: Any) -> list[dict[str, Any]]:
        return self.engine.rows(self._select(template, variables), f"compute {template}")

    def arrow(self, template: str, **variables: Any) -> "pa.Table":
        return self.engine.arrow(self._select(template, variables), f"compute {template}")

    def require(self, name: str) -> int:
        """Makes a relation exist and be current, and returns its fingerprint."""
        if name in self._given:
            return self._given[name]
        if name not in self._current:
            template = templates()[name]
            select, reads = render(name, self.variables, EVERY_KEY if template.blocks else None)
            fingerprint = hash((select, *map(self.require, reads)))
            if self._fingerprints.get(name) != fingerprint:
                started = time.perf_counter()
                self._create(template, select)
                self._seconds[name] = {name: time.perf_counter() - started}
                for read in reads:
                    self._seconds[name] |= self._seconds.get(read, {})
                self._fingerprints[name] = fingerprint
            self._current.add(name)
        return self._fingerprints[name]

    def seconds_behind(self, name: str) -> float:
        """Requires a relation, and returns the time that it and all its inputs took."""
        self.require(name)
        return sum(self._seconds[name].values())

    def has(self, name: str) -> bool:
        return name in self._given or name in self._fingerprints

    def blocks(self, side: Side, *, every: bool, costly: bool = False) -> list[Block]:
        """The blocks that cover `every` user or item, or only those with pairs to predict."""
        rows = self.rows("blocks", side=side, every=every, block_rows=BLOCK_ROWS // (8 if costly else 1))
        return [Block(*row.values()) for row in rows]

    def _select(self, template: str, variables: dict[str, Any]) -> str:
        select, reads = render(template, self.variables | variables)
        for name in reads:
            self.require(name)
        return select

    def _create(self, template: Template, select: str) -> None:
        name = template.name
        if template.blocks is None:
            self.engine.execute(create(name, select), f"compute {name}")
            return
        self.engine.execute(create(name, f"from ({select}\n) limit 0"), f"compute {name}")
        self.engine.execute_blocks(
            lambda block: f"insert into {table_name(name)}\n{render(name, self.variables, block).sql}",
            self.blocks(template.blocks, every=template.method is None, costly=template.costly),
            name,
        )
