"""Builds a model file from inputs."""

import logging
import os
import re
import shlex
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from duckslope import engines
from duckslope.engines import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs import Inputs, input_paths, read_catalog, read_network, read_verdicts
from duckslope.jobs.catalog import with_catalog
from duckslope.jobs.datasets import read_dataset, require_inputs
from duckslope.jobs.derive import derive, report
from duckslope.jobs.ids import announce_types, id_types
from duckslope.quoting import literal
from duckslope.settings import InputOptions, ListRules, Resources, Settings, refuse_unknown
from duckslope.store.additions import Additions
from duckslope.store.drafts import drafting
from duckslope.store.modelfile import ModelFile, NotAModelError, open_model
from duckslope.store.stored_inputs import added_events, added_ratings, stored_verdicts

log = logging.getLogger("duckslope")


def build(
    ratings: Inputs | None,
    events: Inputs | None,
    output: str | os.PathLike[str] | None,
    items: Inputs | None,
    network: Inputs | None,
    verdicts: Inputs | None,
    force: bool,
    options: Mapping[str, Any],
) -> Path:
    started = time.perf_counter()
    refuse_unknown(options, InputOptions, ListRules, Settings, Resources)
    reading, settings = InputOptions.pick(options), Settings.pick(options)
    rules = ListRules.pick(options).over(ListRules())
    require_inputs(ratings, events)
    path = _destination([ratings, events], [network, items, verdicts], output)
    with drafting(path, Resources.pick(options)) as draft, engines.start(draft.resources) as engine:
        dataset = replace(
            read_dataset(engine, ratings, events, reading),
            network=read_network(engine, network, reading),
            verdicts=read_verdicts(engine, verdicts, reading),
            catalog=read_catalog(engine, items, reading),
            rules=rules,
        )
        dataset = with_catalog(engine, dataset)
        if path.exists() and not force:
            try:
                _check_replaceable(open_model(engine, path, "previous", folders=[draft.folder]), dataset)
            except NotAModelError as error:
                raise DuckslopeError(f"{error} Choose another -o, or replace it with --force.") from error
        info = derive(engine, dataset, settings, draft.path, needs_likings=True)
        example = _example(engine, draft.path)
    report("Built", path, time.perf_counter() - started, info)
    log.info(f"Try: duckslope sql {shlex.quote(str(path))} {example}")
    return path


def _destination(main: list[Inputs], companions: list[Inputs], output: str | os.PathLike[str] | None) -> Path:
    sources = [path for inputs in main for path in input_paths(inputs)]
    if output is None:
        if not sources:
            raise UsageError(
                "Name the model file: -o shop.duckdb, or in Python build(ratings, 'shop.duckdb')."
            )
        output = Path(re.sub(r"\.(gz|zip)$", "", sources[0].name)).stem + ".duckdb"
    path = Path(output)
    sources += [path for inputs in companions for path in input_paths(inputs)]
    if path.exists() and any(source.exists() and source.samefile(path) for source in sources):
        raise DuckslopeError(f"{path} is both the input and the output. Choose another -o.")
    return path


def _check_replaceable(file: ModelFile, incoming: Dataset) -> None:
    engine, ways_out = file.engine, "Or choose another -o, or discard them with --force."
    if names := Additions.of(file).names:
        raise DuckslopeError(
            f"{file.path} holds objects that duckslope did not make: {names}. "
            f"`duckslope update` keeps them. {ways_out}"
        )
    if (verdicts := stored_verdicts(file)) and engine.count(verdicts) and not incoming.verdicts:
        raise DuckslopeError(
            f"{file.path} holds your verdicts on reviewers. Give them again with --verdicts; "
            f"`duckslope update` keeps them. {ways_out}"
        )
    for kind in file.inputs:
        stored, added = file.table(kind), added_ratings(file) if kind == "ratings" else added_events(file)
        rows = incoming.tables.get(kind, f"(from {stored} limit 0)")
        (lost,) = engine.rows(
            select(f"lost_{kind}", stored=stored, added=added, incoming=rows), f"compare the {kind}"
        )
        if lost["n_lost"]:
            raise DuckslopeError(
                f"{file.path} holds {kind} that came by an update or by SQL, and the new input lacks "
                f"{lost['n_lost']:,} of them, such as that of {lost['example']}. "
                f"`duckslope update` keeps them. {ways_out}"
            )
    before = id_types(engine, *map(file.table, file.inputs))
    announce_types(before, id_types(engine, *incoming.tables.values()))
    engine.execute(f"detach {file.alias}", f"close {file.path}")


def _example(engine: Engine, path: Path) -> str:
    """A query to try, quoted for the shell."""
    engine.attach(path, "built")
    user = engine.value("select min(user_id) from built.main.recommendations", "pick a user")
    source = "popular_items" if user is None else f"recommendations where user_id = {literal(user)}"
    query = f"select * from {source} order by rank limit 10"
    # Double quotes read better around SQL's single ones, unless the shell would expand something.
    return shlex.quote(query) if set(query) & set('"$`\\!') else f'"{query}"'
