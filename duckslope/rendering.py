"""Turns templates into SQL."""

import textwrap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from duckslope.catalog import SQL_FOLDER, methods, templates, voters


class Block(NamedTuple):
    """A range of user or item keys that one query works on."""

    first: int
    last: int
    n_rows: int = 0
    # For lists, the ids of the first and the last user.
    first_id: int | str | None = None
    last_id: int | str | None = None


EVERY_KEY = Block(0, 2**31 - 1)
LIST_LENGTH = 50
_DEFAULTS = {
    "prefix": "",
    "list_length": LIST_LENGTH,
    "is_blend_fitted": False,
    "is_update": False,
    "on_spark": False,
    "attributes": [],
    "title": None,
}


@dataclass(frozen=True)
class Shape:
    """Facts about the data that templates write in as constants, or use to choose between equal queries.

    The defaults give the right result on any data.
    """

    weighted: bool = True
    n_users: int = 2**31
    n_items: int = 2**31
    n_trusted: int = 0
    low: float | str = "(select low from _overall)"
    high: float | str = "(select high from _overall)"
    stores_item_pairs: bool = True
    adjusts_item_pairs: bool = False
    stores_user_pairs: bool = False
    # The pair statistics to compute; empty for all of them.
    statistics: tuple[str, ...] = ()


class Rendered(NamedTuple):
    sql: str
    reads: list[str]


def quoted(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def literal(value: Any) -> str:
    """A value as SQL in a template, so that text can only ever be text."""
    if value is None:
        return "null"
    if type(value) is int:
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    # Subqueries are indented line by line, which must not reach into a string.
    return quoted(value).replace("\n", "' || chr(10) || '")


def identifier(name: str) -> str:
    """A column name as SQL."""
    return '"' + name.replace('"', '""') + '"'


def table_name(name: str, prefix: str = "") -> str:
    """A model's relations go by their bare names, so that the file can be attached under any alias."""
    template = templates().get(name)
    return name if template and template.is_in_model and not prefix else f"memory.main.{prefix}{name}"


def kind_of(name: str) -> str:
    return "view" if name in templates() and templates()[name].materialized == "view" else "table"


def create(name: str, select: str, prefix: str = "") -> str:
    return f"create or replace {kind_of(name)} {table_name(name, prefix)} as\n{select}"


def _as_double(value: Any) -> Any:
    # To DuckDB 0.1 is a DECIMAL, and 0.1e0 a DOUBLE.
    return f"{value!r}e0" if isinstance(value, float) and "e" not in repr(value) else value


def _source(name: str) -> str:
    if name != "macros":
        return (SQL_FOLDER / name).read_text(encoding="utf-8")
    return "".join(path.read_text(encoding="utf-8") for path in sorted(SQL_FOLDER.glob("macros/*.sql")))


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
_environment.globals.update(literal=literal, identifier=identifier, methods=methods(), voters=voters)


def render(name: str, variables: Mapping[str, Any], block: Block | None = None) -> Rendered:
    """One template's SELECT, with inline templates as subqueries, and the stored relations it reads."""
    reads: list[str] = []

    def select(name: str, **arguments: Any) -> str:
        template = templates()[name]
        text = _environment.get_template(template.file).render(
            context, method=template.method, columns=template.columns, **arguments
        )
        return "\n".join(line.rstrip() for line in text.split("\n") if line.strip())

    def ref(name: str, **arguments: Any) -> str:
        if name in templates() and templates()[name].materialized == "inline":
            return f"(\n{textwrap.indent(select(name, **arguments), '    ')}\n)"
        if name not in reads:
            reads.append(name)
        return table_name(name, context["prefix"])

    context = {
        **_DEFAULTS,
        "neighbor_counts": [variables["settings"].neighbors] if "settings" in variables else [],
        **variables,
        "ref": ref,
        "block": block,
        # A view carries the public id through every step, so that a caller's WHERE reaches the scans.
        "user": "user_key" if block else "user_id",
        "visitor": templates()[name].visitor,
        "for_targets": templates()[name].method is not None,
    }
    macros = _environment.get_template("macros").make_module(context)
    context |= {key: value for key, value in vars(macros).items() if key[0] != "_"}
    return Rendered(select(name), reads)
