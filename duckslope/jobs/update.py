"""Merges changes into a model's inputs, and builds it again."""

import logging
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from duckslope import engines
from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs import (
    Checked,
    Inputs,
    read_catalog,
    read_feedback,
    read_network,
    read_pairs,
    read_verdicts,
)
from duckslope.jobs.derive import report
from duckslope.jobs.ids import id_types
from duckslope.jobs.stored import rewrite, stored_dataset, with_skipped
from duckslope.settings import InputOptions, ListRules, Resources, refuse_unknown
from duckslope.store.drafts import drafting
from duckslope.store.modelfile import ModelFile, open_model, require_file
from duckslope.store.stored_inputs import is_derived_from, is_edited

log = logging.getLogger("duckslope")


def update(
    path: Path,
    resources: Resources,
    ratings: Inputs | None,
    events: Inputs | None,
    delete: Inputs | None,
    items: Inputs | None,
    network: Inputs | None,
    verdicts: Inputs | None,
    options: Mapping[str, Any],
) -> None:
    started = time.perf_counter()
    refuse_unknown(options, InputOptions, ListRules)
    rules = ListRules.pick(options)
    given = {name: value for name, value in options.items() if value is not None}
    require_file(path)
    with drafting(path, resources) as draft, engines.start(draft.resources) as engine:
        # Opening a model seals an engine, so the new files are read first, with options from another.
        with Engine(draft.resources) as other:
            stored = open_model(other, path, "previous").input_options()
        reading = InputOptions.pick(stored.for_later_files().chosen() | given)
        incoming = read_feedback(engine, ratings, events, reading, stored)
        deleted = None if delete is None else read_pairs(engine, delete, reading.for_pairs(), stored)
        catalog = read_catalog(engine, items, reading, stored)
        links = read_network(engine, network, reading, stored)
        decided = read_verdicts(engine, verdicts, reading)

        file = open_model(engine, path, "previous", folders=[draft.folder])
        if reading.scale != stored.scale and "ratings" in file.inputs:
            _check_scale(file, reading)
        dataset = stored_dataset(file, reading)
        dataset = replace(dataset, options=replace(dataset.options, event_weights=reading.event_weights))
        if incoming.ratings:
            dataset = _with_ratings(file, dataset, incoming.ratings)
        if incoming.events:
            dataset = _with_events(file, dataset, incoming.events)
        if deleted:
            dataset = _without(engine, dataset, deleted)
        if decided and dataset.verdicts:
            merged = select("merged_verdicts", incoming=decided, stored=dataset.verdicts)
            decided = engine.store(merged, "merge the verdicts")
        dataset = replace(dataset, verdicts=decided or dataset.verdicts)
        has_only_rows = (incoming.parts or deleted) and not (catalog or links or decided or rules.chosen())
        has_same_options = (reading.scale, reading.event_weights) == (stored.scale, stored.event_weights)
        if has_only_rows and has_same_options and _is_unchanged(file, dataset):
            log.info(f"{path} is unchanged.")
            return
        dataset = replace(dataset, catalog=catalog or dataset.catalog, network=links or dataset.network)
        info = rewrite(file, replace(dataset, rules=rules.over(dataset.rules)), draft.path)
    report("Updated", path, time.perf_counter() - started, info)


def _check_scale(file: ModelFile, options: InputOptions) -> None:
    (ends,) = file.engine.rows(
        select("rating_range", ratings=file.table("ratings")), "read the stored ratings"
    )
    low, high = ends.values()
    if options.scale and low is not None and (low < options.scale[0] or high > options.scale[1]):
        raise DuckslopeError(
            f"The stored ratings run from {low:g} to {high:g}. Give a --scale that holds them."
        )


def _with_ratings(file: ModelFile, dataset: Dataset, incoming: Checked) -> Dataset:
    engine = file.engine

    def store(template: str, **arguments: Any) -> str:
        return engine.store(select(template, **arguments), "merge the ratings")

    stored = dataset.ratings or engine.store(f"from {incoming.table} limit 0", "merge the ratings")
    added = dataset.added_ratings or store("nothing_added")
    types = id_types(engine, stored, incoming.table)
    matched = store("matched_ratings", incoming=incoming.table, stored=stored, added=added, types=types)
    (profile,) = engine.rows(select("merge_profile", matched=matched), "merge the ratings")
    if profile["unclear_place"]:
        number, line = profile["unclear_place"]
        raise DuckslopeError(
            f"{incoming.sources[number]}, line {line}: the date could have the day or the month first, "
            "and that decides whether the stored rating is the later. "
            "Give --date-order day-first or month-first."
        )
    older = f"; older than the stored ones: {profile['n_superseded']:,}" * bool(profile["n_superseded"])
    log.info(f"Ratings added: {profile['n_added']:,}; changed: {profile['n_changed']:,}{older}.")
    stale = store("stale_rows", matched=matched, incoming=incoming.table, file_names=incoming.sources)
    merged = replace(
        dataset,
        ratings=store("merged_ratings", stored=stored, matched=matched, types=types),
        added_ratings=store("merged_additions", added=added, matched=matched),
        sources=tuple(dict.fromkeys(dataset.sources + incoming.sources)),
    )
    engine.drop(stored, matched, incoming.table)
    return with_skipped(file, merged, incoming.skipped, stale)


def _with_events(file: ModelFile, dataset: Dataset, incoming: Checked) -> Dataset:
    engine, task = file.engine, "merge the events"
    before = dataset.events or engine.store(f"from {incoming.table} limit 0", task)
    stored, given = (
        engine.define(select("with_basket_times", events=events, others=others), task)
        for events, others in [(before, incoming.table), (incoming.table, before)]
    )
    new = engine.store(select("unstored_events", incoming=given, stored=stored), task)
    n_new = engine.count(new)
    log.info(f"Events added: {n_new:,}; in the model already: {engine.count(incoming.table) - n_new:,}.")
    types = id_types(engine, before, new)
    events, added = (
        engine.store(select("all_events", tables=[*filter(None, [rows]), new], types=types), task)
        for rows in (stored, dataset.added_events)
    )
    engine.drop(stored, given, before, new, incoming.table)
    sources = tuple(dict.fromkeys(dataset.sources + incoming.sources))
    return with_skipped(
        file, replace(dataset, events=events, added_events=added, sources=sources), incoming.skipped
    )


def _without(engine: Engine, dataset: Dataset, pairs: str) -> Dataset:
    kept: dict[str, Any] = {
        name: engine.store(select("without_pairs", rows=rows, pairs=pairs), "delete the pairs")
        for name, rows in {**dataset.tables, "skipped_rows": dataset.skipped_rows}.items()
    }
    for kind, rows in dataset.tables.items():
        n_deleted = engine.count(rows) - engine.count(kept[kind])
        log.info(f"{kind.capitalize()} deleted: {n_deleted:,}, for {engine.count(pairs):,} rows of --delete.")
        engine.drop(rows)
    return replace(dataset, **kept)


def _is_unchanged(file: ModelFile, dataset: Dataset) -> bool:
    n_skipped = (
        file.engine.count(table) for table in (file.table("skipped_rows"), dataset.skipped_rows) if table
    )
    return len(set(n_skipped)) == 1 and all(
        is_derived_from(file, kind, rows) and not is_edited(file, kind)
        for kind, rows in dataset.tables.items()
    )
