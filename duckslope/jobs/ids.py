"""Ids as users give them, and the types that they have in a model."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from numbers import Real
from typing import Any

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select

log = logging.getLogger("duckslope")

SIDES = ("user", "item")


def _plain(value: object) -> object:
    """An Arrow scalar as Python's own value, and bytes as text."""
    value = value.as_py() if hasattr(value, "as_py") else value
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def id_text(value: object, side: str) -> str:
    """An id as text, in which 42, 42.0 and "42" are the same."""
    if _is_many(value := _plain(value)):
        visitor = ", or a visitor's ratings as a mapping from item to rating" * (side == "user")
        raise UsageError(f"A {type(value).__name__} is not one {side} id. Give one id{visitor}.")
    if value is None or not str(value).strip() or value != value:
        raise DuckslopeError(f"The {side} id is empty. Give an id as it appears in the input.")
    is_whole = isinstance(value, Real | Decimal) and not isinstance(value, bool) and value % 1 == 0
    return str(int(value) if is_whole else value)  # type: ignore[call-overload]


def each_id(values: Iterable[object], side: str) -> Iterator[str]:
    """The ids in `values`, any of which may itself be a list, an array or a column of ids."""
    for value in map(_plain, values):
        if hasattr(value, "columns"):
            raise UsageError(f"A {type(value).__name__} is a table. Give its column of {side} ids.")
        if isinstance(value, Iterable) and _is_many(value):
            yield from each_id(value, side)
        else:
            yield id_text(value, side)


def id_types(engine: Engine, *tables: str) -> dict[str, str]:
    """For user and item, the type that holds the ids of all these tables."""
    described = [engine.columns(table) for table in tables]
    return {
        side: "varchar" if any(columns[f"{side}_id"].id == "varchar" for columns in described) else "bigint"
        for side in SIDES
    }


def with_same_ids(engine: Engine, dataset: Dataset, *others: str) -> Dataset:
    """The dataset with ids of one type in its ratings and events, which also holds those of `others`."""
    types = id_types(engine, *dataset.tables.values(), *others)
    changed: dict[str, Any] = {}
    for name, table in dataset.tables.items():
        if id_types(engine, table) != types:
            changed[name] = engine.store(select("with_id_types", rows=table, types=types), f"read the {name}")
            engine.drop(table)
    return replace(dataset, **changed)


def announce_types(before: Mapping[str, str], after: Mapping[str, str]) -> None:
    for side in SIDES:
        if before[side] != after[side]:
            cause, example = ("not every", "'42'") if after[side] == "varchar" else ("every", "42")
            log.warning(
                f"{side}_id changes from {before[side].upper()} to {after[side].upper()}, "
                f"since {cause} id is a plain integer. In SQL, write {side}_id = {example}."
            )
