"""Turns templates into SQL."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from duckslope.engines import WHOLE, Block
from duckslope.graph.dataset import Dataset
from duckslope.graph.plan import Plan
from duckslope.graph.templates import Method, Relation, Scope, methods, relation
from duckslope.graph.turns import plan_turns
from duckslope.quoting import identifier, literal
from duckslope.sql_folder import METHOD_NAMES, SQL_FOLDER


@dataclass(frozen=True)
class Node:
    """A template with its arguments."""

    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return "_".join([self.name, *map(str, self.arguments.values())])


class Rendered(NamedTuple):
    sql: str
    # The stored relations that it reads.
    reads: list[Node]
    # The methods whose formulas it holds.
    methods: Sequence[Method] = ()


@dataclass(frozen=True)
class Context:
    """What every template may read without declaring it, and where its stored inputs are."""

    dataset: Dataset = field(default_factory=lambda: Dataset("ratings"))
    plan: Plan = field(default_factory=Plan)
    table_of: Callable[[Node], str] = lambda node: node.label
    dialect: str = "duckdb"


def select(name: str, /, **arguments: Any) -> str:
    """The SQL of a template that reads only the tables that it is given."""
    return render(Node(name, arguments), Context()).sql


def render(node: Node, context: Context, block: Block = WHOLE) -> Rendered:
    """One SELECT, which starts with the steps that it reads, each under its own name."""
    top = relation(node.name)
    if not top.needs_filter:
        return _render(node, context, block, top.scope)
    filtered, turn = (_render(node, context, block, scope) for scope in ("filtered", "turn"))
    if filtered.sql == turn.sql:
        # It only joins what is stored, so it streams as it is.
        return filtered
    turns = plan_turns(top, filtered.methods, context.plan)
    arguments = {"view": top, "turns": turns, "filtered": filtered.sql, "turn": turn.sql}
    whole = _render(Node("on_demand", arguments), context, block, top.scope)
    return whole._replace(reads=[*filtered.reads, *whole.reads])


def _render(node: Node, context: Context, block: Block, scope: Scope) -> Rendered:
    top = relation(node.name)
    dialect = context.dialect if top.blocks and top.pairwise else "duckdb"
    reads: dict[str, Node] = {}
    # The name of each step, by its SQL.
    steps: dict[str, str] = {}
    inlined: set[str] = set()

    def inline(name: str, /, **arguments: Any) -> str:
        inlined.add(name)
        found = relation(name, scope, dialect)
        template = _environment.get_template(found.path.relative_to(SQL_FOLDER).as_posix())
        text = template.render(shared | _bound(found, arguments, block))
        return "\n".join(line.rstrip() for line in text.split("\n") if line.strip())

    def ref(name: str, /, **arguments: Any) -> str:
        if relation(name, scope, dialect).materialized != "step":
            read = Node(name, arguments)
            return context.table_of(reads.setdefault(read.label, read))
        sql = inline(name, **arguments)
        return steps.setdefault(sql, f"{name}_{len(steps)}" if name in steps.values() else name)

    plan = context.plan
    shared: dict[str, Any] = {"ref": ref, "inline": inline, "dataset": context.dataset}
    shared |= {"plan": plan, "settings": plan.settings, "sizes": plan.sizes}
    macros = _environment.get_template("macros").make_module(shared)
    shared |= {name: macro for name, macro in vars(macros).items() if not name.startswith("_")}
    body = inline(node.name, **node.arguments)
    voters = [methods()[name] for name in METHOD_NAMES if name in inlined]
    return Rendered(_with_steps(steps, body), list(reads.values()), voters)


def _bound(found: Relation, arguments: Mapping[str, Any], block: Block) -> dict[str, Any]:
    """A value for each declared parameter. The block, and a template's own method, need no passing."""
    implied = {"block": block} | ({"method": found.method} if found.method else {})
    values = {name: implied[name] for name in found.parameters if name in implied}
    values |= {**found.defaults, **arguments}
    if values.keys() != (declared := {*found.parameters, *found.defaults}):
        raise TypeError(f"{found.path.name} takes {sorted(declared)}, not {sorted(values)}")
    return values


def _with_steps(steps: Mapping[str, str], body: str) -> str:
    if not steps:
        return body
    # A materialized step would be computed for every user before a filter on one applies.
    named = (
        f"{name} as not materialized (\n{textwrap.indent(sql, '    ')}\n)" for sql, name in steps.items()
    )
    body, has_own_steps = re.subn(r"\A((?:\s*--.*\n)*)\s*with\s", r"\1", body)
    return "with " + ",\n\n".join(named) + "," * has_own_steps + "\n\n" + body


def _as_double(value: Any) -> Any:
    # To DuckDB 0.1 is a DECIMAL, and 0.1e0 a DOUBLE.
    return f"{value!r}e0" if isinstance(value, float) and "e" not in repr(value) else value


def _source(name: str) -> str:
    paths = sorted(SQL_FOLDER.glob("macros/*.sql")) if name == "macros" else [SQL_FOLDER / name]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Like Python's own compiled modules: beside them, and only where that folder can be written."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


_environment = jinja2.Environment(
    loader=jinja2.FunctionLoader(_source),
    bytecode_cache=_CompiledTemplates(str(Path(__file__).with_name("__pycache__")), "%s.jinja"),
    undefined=jinja2.StrictUndefined,
    finalize=_as_double,
)
_environment.globals.update(literal=literal, identifier=identifier, methods=methods)
