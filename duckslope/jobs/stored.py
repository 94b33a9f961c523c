"""A model's own inputs as a dataset, and the model written again from them."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from duckslope import engines
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs import check_events, check_ratings
from duckslope.jobs.catalog import with_catalog
from duckslope.jobs.derive import derive
from duckslope.jobs.ids import announce_types, id_types, with_same_ids
from duckslope.settings import InputOptions, Resources, Settings
from duckslope.store.additions import Additions
from duckslope.store.modelfile import ModelFile, open_model
from duckslope.store.stored_inputs import (
    added_events,
    added_ratings,
    stored_catalog,
    stored_fit,
    stored_network,
    stored_verdicts,
)

log = logging.getLogger("duckslope")


def stored_dataset(file: ModelFile, checks: InputOptions, rows: Mapping[str, str] | None = None) -> Dataset:
    """The model's inputs. SQL may have changed them, so its ratings and events are checked like a file's.

    `rows` has tables to use in their place, such as the same rows without a forgotten user.
    """
    engine = file.engine
    # A column that the user added is no input, whatever its name.
    options = InputOptions(scale=checks.scale, skip_bad_rows=checks.skip_bad_rows, unhelpful_column="none")
    checked = {
        kind: (check_ratings if kind == "ratings" else check_events)(
            engine, (rows or {}).get(kind) or file.table(kind), f"{file.path.name}, table {kind}", options
        )
        for kind in file.inputs
    }
    tables = {kind: part.table for kind, part in checked.items()}
    dataset = Dataset(
        tables.get("ratings"),
        file.table("skipped_rows"),
        added_ratings(file) if "ratings" in tables else None,
        events=tables.get("events"),
        added_events=added_events(file) if "events" in tables else None,
        catalog=stored_catalog(file),
        rules=file.rules(),
        network=stored_network(file),
        verdicts=stored_verdicts(file),
        options=replace(file.input_options(), scale=checks.scale),
        sources=file.sources(),
    )
    # An id column that is text stays text, since queries have come to rely on it.
    dataset = with_same_ids(engine, dataset, *map(file.table, file.inputs))
    return with_skipped(file, dataset, *(part.skipped for part in checked.values()))


def with_skipped(file: ModelFile, dataset: Dataset, *tables: str) -> Dataset:
    if not any(map(file.engine.count, tables)):
        return dataset
    merged = select("merged_skipped_rows", tables=[dataset.skipped_rows, *tables])
    return replace(dataset, skipped_rows=file.engine.store(merged, "list the skipped rows"))


def rewrite(file: ModelFile, dataset: Dataset, draft: Path, *, must_scrub: bool = False) -> dict[str, str]:
    """The ordinary build, with the file's settings and all that the user has added to it."""
    engine = file.engine
    emptied: dict[str, Any] = {
        kind: None for kind, table in dataset.tables.items() if not engine.count(table)
    }
    verdicts = None if "ratings" in emptied else dataset.verdicts
    dataset = with_same_ids(engine, replace(dataset, verdicts=verdicts, **emptied))
    if not dataset.tables:
        raise DuckslopeError(
            f"That would leave {file.path} with no {' or '.join(emptied)}. Delete the file instead."
        )
    dataset = with_catalog(engine, dataset)
    for kind in emptied:
        log.warning(f"No {kind} are left, so the relations that rest on them are gone too.")
    additions = Additions.of(file, must_scrub=must_scrub)
    additions.check()
    # `ratings` may have been altered, so the types that queries know are those of a derived table.
    before = id_types(
        engine, file.table("recommendations" if file.has("recommendations") else file.inputs[0])
    )
    announce_types(before, id_types(engine, *dataset.tables.values()))
    return derive(engine, dataset, file.settings, draft, additions=additions)


def convert(path: Path, copy: Path, resources: Resources) -> None:
    """Writes a model of an earlier format as one of today's, for reading. The file is left as it is."""
    log.warning(
        f"{path} has an earlier format, so this takes as long as a build. `duckslope update` converts it."
    )
    with engines.start(resources) as engine:
        file = open_model(engine, path, "previous", folders=[copy.parent])
        # Format 1 had no factors, so its blend is the one that a default model has.
        settings = replace(file.settings, method=Settings.method)
        dataset = with_catalog(engine, stored_dataset(file, file.input_options()))
        # Lists print the columns that the user has added to `items`, and --where can name them.
        columns = [row for row in Additions.of(file).columns if row["relation"] == "items"]
        additions = Additions(file, [], [], columns, [], must_scrub=False)
        derive(engine, dataset, settings, copy, additions=additions, learnt=stored_fit(file))
