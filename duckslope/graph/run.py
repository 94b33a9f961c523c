"""Computes relations in dependency order, each only once for the same SQL and inputs."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

lazy import pyarrow as pa

from duckslope.engines import WHOLE, Block, BlockWork, Engine
from duckslope.engines.blocks import Keys
from duckslope.graph.dataset import Dataset
from duckslope.graph.plan import Plan
from duckslope.graph.rendering import Context, Node, Rendered, render
from duckslope.graph.templates import relation


class _Computed(NamedTuple):
    node: Node
    fingerprint: int
    # The seconds spent on it and on each relation behind it.
    seconds: dict[str, float]


class Cache:
    """The latest version of each computed relation.

    The `existing` relations are read from the current database. With `in_model`, those that belong in a
    model are written to it.
    """

    def __init__(self, engine: Engine, *, in_model: bool = False, existing: Collection[str] = ()) -> None:
        self.engine, self.existing = engine, existing
        self.computed: dict[str, _Computed] = {}
        self._in_model = in_model
        self._prefix = engine.scratch_name("run")

    def table_of(self, node: Node) -> str:
        found = relation(node.name)
        is_in_file = node.name in self.existing or (self._in_model and found.is_in_model)
        return found.name_in_model if is_in_file else f"{self._prefix}_{node.label}"

    def clear(self) -> None:
        for node, *_ in self.computed.values():
            self.engine.execute(f"drop {kind_of(node)} {self.table_of(node)}", "free some memory")
        self.computed.clear()


def kind_of(node: Node) -> str:
    return "view" if relation(node.name).materialized == "view" else "table"


@dataclass(frozen=True)
class Run:
    """The relations of one dataset under one plan. A changed copy computes only what the change reaches."""

    cache: Cache
    dataset: Dataset
    plan: Plan
    # Tables that a fit has found, by the relation whose default rows they replace.
    learnt: Mapping[str, str] = field(default_factory=dict)
    _versions: dict[str, tuple[Rendered, int]] = field(default_factory=dict, init=False)

    @property
    def engine(self) -> Engine:
        return self.cache.engine

    def planned(self, **changes: Any) -> Run:
        return replace(self, plan=replace(self.plan, **changes))

    def on(self, **changes: Any) -> Run:
        """The same plan on a changed dataset."""
        return replace(self, dataset=replace(self.dataset, **changes))

    def table(self, name: str, /, **arguments: Any) -> str:
        """The name of a stored relation, which is computed if need be."""
        self._require(node := Node(name, arguments))
        return self.cache.table_of(node)

    def sql(self, name: str, /, **arguments: Any) -> str:
        """A template's SELECT, with everything that it reads in place."""
        return self._prepare(Node(name, arguments))[0]

    def rows(self, name: str, /, **arguments: Any) -> list[dict[str, Any]]:
        return self.timed_rows(name, **arguments)[0]

    def arrow(self, name: str, /, **arguments: Any) -> pa.Table:
        return self.engine.arrow(self.sql(name, **arguments), f"compute {name}")

    def store(self, name: str, /, **arguments: Any) -> str:
        """A template's rows in a new table, which the caller may drop."""
        return self.engine.store(self.sql(name, **arguments), f"compute {name}")

    def timed_rows(self, name: str, /, **arguments: Any) -> tuple[list[dict[str, Any]], float]:
        """A template's rows, and the seconds that they and their inputs took, shared ones in full."""
        sql, behind = self._prepare(Node(name, arguments))
        started = time.perf_counter()
        rows = self.engine.rows(sql, f"compute {name}")
        return rows, time.perf_counter() - started + sum(behind.values())

    def blocks(self, template: str, /, **arguments: Any) -> list[Block]:
        return [_block(**row) for row in self.rows(template, **arguments)]

    def _render(self, node: Node, block: Block = WHOLE) -> Rendered:
        if node.name in self.learnt:
            return Rendered(f"select * from {self.learnt[node.name]}", [])
        return render(node, Context(self.dataset, self.plan, self.cache.table_of, self.engine.dialect), block)

    def _version(self, node: Node) -> tuple[Rendered, int]:
        """A relation's SQL, and a fingerprint of that and of all the SQL behind it."""
        if node.label not in self._versions:
            rendered = self._render(node)
            inputs = (
                self._version(read)[1] for read in rendered.reads if read.name not in self.cache.existing
            )
            self._versions[node.label] = rendered, hash((rendered.sql, *inputs))
        return self._versions[node.label]

    def _prepare(self, node: Node) -> tuple[str, dict[str, float]]:
        sql, reads, _ = self._render(node)
        return sql, self._require(*reads)

    def _require(self, *nodes: Node) -> dict[str, float]:
        """Makes relations exist and be current, and returns the seconds behind them."""
        behind: dict[str, float] = {}
        for node in nodes:
            if node.name in self.cache.existing:
                continue
            rendered, fingerprint = self._version(node)
            known = self.cache.computed.get(node.label)
            # A view reads its inputs as they are by now, which another run may have changed.
            if not known or known.fingerprint != fingerprint or kind_of(node) == "view":
                seconds = self._require(*rendered.reads)
            if not known or known.fingerprint != fingerprint:
                self.cache.computed.pop(node.label, None)
                started = time.perf_counter()
                self._compute(node, rendered)
                seconds = seconds | {node.label: time.perf_counter() - started}
                known = self.cache.computed[node.label] = _Computed(node, fingerprint, seconds)
            behind |= known.seconds
        return behind

    def _compute(self, node: Node, rendered: Rendered) -> None:
        found, table = relation(node.name), self.cache.table_of(node)
        rows = f"from ({rendered.sql}\n) limit 0" if found.blocks else rendered.sql
        self.engine.execute(f"create or replace {kind_of(node)} {table} as\n{rows}", f"compute {node.label}")
        if blocks := found.blocks:
            self.engine.fill(
                BlockWork(
                    name=node.label,
                    table=table,
                    select=lambda block: self._render(node, block).sql,
                    blocks=lambda: self.blocks(blocks, **node.arguments),
                    reads=[self.cache.table_of(read) for read in rendered.reads],
                    key=found.key,
                    is_pairwise=found.pairwise,
                    is_dense=found.dense,
                )
            )


def _block(side: str, first_key: int, last_key: int, n_rows: int, **ids: int | str) -> Block:
    keys = Keys(first_key, last_key)
    if side == "item":
        return Block(item_keys=keys, n_rows=n_rows)
    return Block(user_keys=keys, n_rows=n_rows, user_ids=(ids["first_id"], ids["last_id"]) if ids else None)
