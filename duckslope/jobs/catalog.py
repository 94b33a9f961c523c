"""Fits a catalogue to the rest of a dataset: the type of its ids, and the rules on what may be listed."""

import logging
from collections.abc import Collection
from dataclasses import replace

from duckslope.engines import Engine
from duckslope.engines.failures import ShortageError
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.dataset import Catalog, Dataset
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.jobs.conditions import row_condition
from duckslope.jobs.ids import id_types, with_same_ids
from duckslope.settings import MaxPer, flag

log = logging.getLogger("duckslope")

_NUMBERS = ("tinyint", "smallint", "integer", "bigint", "hugeint", "float", "double", "decimal")


def with_catalog(engine: Engine, dataset: Dataset) -> Dataset:
    """The dataset with a catalogue that templates can read. Its rules may come from anyone's model file."""
    catalog, rules = dataset.catalog, dataset.rules
    if catalog is None:
        for name in rules.chosen():
            raise UsageError(f"{flag(name)} needs the columns of a catalogue. Give one with --items.")
        return dataset
    dataset = _with_room_for_ids(engine, dataset, catalog)
    id_type = id_types(engine, *dataset.tables.values())["item"]
    types = engine.columns(catalog.table)
    available = _available(engine, catalog, id_type, rules.available)
    catalog = replace(
        catalog,
        id_type=id_type,
        available=available,
        n_available=engine.count(available),
        kinds={name: kind for name in catalog.columns if (kind := kind_of_column(str(types[name])))},
    )
    max_per = rules.max_per and on_known_column(rules.max_per, catalog.columns)
    return replace(dataset, catalog=catalog, rules=replace(rules, max_per=max_per))


def kind_of_column(sql_type: str) -> str | None:
    """How a column describes an item. A flag such as in_stock does not."""
    base, is_list = sql_type.lower().partition("[")[0].partition("(")[0], sql_type.endswith("]")
    if base in ("varchar", "enum"):
        return "text"
    if is_list:
        return "embedding" if base in ("float", "double") and sql_type.count("[") == 1 else None
    if base.removeprefix("u") in _NUMBERS:
        return "number"
    return "date" if base.startswith(("date", "timestamp")) else None


def on_known_column(limit: MaxPer, columns: Collection[str]) -> MaxPer:
    """The limit, with its column spelt as in `columns`."""
    for name in columns:
        if name.lower() == limit.column.lower():
            return limit._replace(column=name)
    known = f"Choose one of {', '.join(columns)}" if columns else "Give a catalogue with --items"
    raise DuckslopeError(f"The catalogue has no column {limit.column!r} for --max-per. {known}.")


def _with_room_for_ids(engine: Engine, dataset: Dataset, catalog: Catalog) -> Dataset:
    if id_types(engine, *dataset.tables.values())["item"] == "varchar":
        return dataset
    if (text := engine.value(select("first_text_id", catalog=catalog.table), "read the catalogue")) is None:
        return dataset
    log.warning(f"item_id is text, since the catalogue has the id {text!r}. In SQL, write item_id = '42'.")
    return with_same_ids(engine, dataset, "(select 0 as user_id, '' as item_id)")


def _available(engine: Engine, catalog: Catalog, id_type: str, text: str | None) -> str:
    """A table of the ids that meet the condition. Nothing else ever runs it."""
    try:
        condition = row_condition(engine, text) if text else "true"
        rows = select(
            "available_items",
            table=catalog.table,
            columns=catalog.columns,
            id_type=id_type,
            condition=condition,
        )
        return engine.store(rows, "apply --available")
    except ValueError as error:
        cause = str(error)
    except ShortageError:
        raise
    except DuckslopeError as error:
        cause = str(error.__cause__ or error).splitlines()[0]
    raise DuckslopeError(
        f"--available must be one SQL condition on {', '.join(['item_id', *catalog.columns])}, "
        f"and {str(text)[:200]!r} is not. {cause.rstrip('.')}. "
        "Give another; `duckslope update --available` replaces a model's."
    )


def check_catalog(run: Run, catalog: Catalog) -> None:
    """Refuses a catalogue with other ids, and says what it does to the lists."""
    (counts,) = run.rows("attribute_matches")
    name, kind = catalog.source or "The catalogue", "known" if run.dataset.events else "rated"
    if catalog.source and not counts["n_described"]:
        raise DuckslopeError(
            f"No id in {name} is among the known items, such as {counts['example']!r}. "
            "Give --items a file with the same ids as the ratings or events."
        )
    if n_missing := counts["n_items"] - counts["n_described"]:
        log.warning(
            f"{name} lacks {n_missing:,} of the {counts['n_items']:,} {kind} items, such as "
            f"{counts['example']!r}. They are learnt from, but never listed."
        )
    n_listed, n_available = run.engine.count(catalog.table), catalog.n_available
    log.info(
        f"{name} has {n_listed:,} items: {n_available:,} available, "
        f"{n_listed - counts['n_described']:,} with no history."
    )
    if not n_available:
        log.warning("No item is available, so every list is empty. Check --available and --items.")
