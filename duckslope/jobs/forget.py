"""Removes users from a model's inputs, and builds it again."""

import logging
import re
import time
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from duckslope import engines
from duckslope.errors import UsageError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.jobs.derive import report
from duckslope.jobs.ids import each_id, id_types
from duckslope.jobs.notices import first_of
from duckslope.jobs.stored import rewrite, stored_dataset
from duckslope.settings import Resources
from duckslope.store.additions import Additions
from duckslope.store.drafts import drafting
from duckslope.store.modelfile import ModelFile, open_model, require_file

log = logging.getLogger("duckslope")

# Shorter ids, and numbers, turn up in the names of files by chance.
_TELLING_LENGTH = 5


def forget(path: Path, resources: Resources, users: Iterable[object]) -> None:
    """The file is written even if nobody is known: its free blocks may hold rows that SQL has deleted."""
    started = time.perf_counter()
    if not (ids := sorted(set(each_id(users, "user")))):
        raise UsageError("Give at least one user to forget.")
    require_file(path)
    with drafting(path, resources) as draft, engines.start(draft.resources) as engine:
        file = open_model(engine, path, "previous", folders=[draft.folder])
        tables = [row["label"] for row in Additions.of(file).objects if row["kind"] == "table"]
        info = rewrite(file, _without(file, ids), draft.path, must_scrub=True)
    report("Updated", path, time.perf_counter() - started, info)
    if tables:
        log.warning(
            f"Your own tables are kept as they are, and may still name the user: {', '.join(tables)}. "
            "Clean them, then forget the user again."
        )


def _without(file: ModelFile, ids: Collection[str]) -> Dataset:
    engine, tables = file.engine, {kind: file.table(kind) for kind in file.inputs}

    def store(template: str, **arguments: object) -> str:
        return engine.store(select(template, **arguments), "remove the users")

    users = store(
        "listed_users", ids=list(ids), are_integers=id_types(engine, *tables.values())["user"] == "bigint"
    )
    _announce(file, users)
    kept = {
        kind: store("without_users", rows=rows, columns=["user_id"], users=users)
        for kind, rows in tables.items()
    }
    for kind, rows in tables.items():
        log.info(f"{kind.capitalize()} to remove: {engine.count(rows) - engine.count(kept[kind]):,}.")
    dataset = stored_dataset(file, file.input_options(), kept)
    engine.drop(*kept.values())
    # A file may be named after its user.
    telling = [user for user in ids if len(user) >= _TELLING_LENGTH and not re.fullmatch(r"-?\d+", user)]
    own_files = [name for name in dataset.sources if any(user in name for user in telling)]
    network = dataset.network and replace(
        dataset.network,
        table=store("without_users", rows=dataset.network.table, columns=["truster", "trustee"], users=users),
    )
    verdicts = dataset.verdicts and store(
        "without_users", rows=dataset.verdicts, columns=["user_id"], users=users
    )
    skipped = store(
        "skipped_without_users",
        skipped=dataset.skipped_rows,
        tables=list(tables.values()),
        users=users,
        own_files=own_files,
    )
    sources = tuple(name for name in dataset.sources if name not in own_files)
    anonymous = tuple(user for user in dataset.options.anonymous or () if user not in ids)
    options = replace(dataset.options, anonymous=anonymous)
    return replace(
        dataset, skipped_rows=skipped, network=network, verdicts=verdicts, sources=sources, options=options
    )


def _announce(file: ModelFile, users: str) -> None:
    holders = [
        ("ratings", "user_id"),
        ("events", "user_id"),
        ("users", "user_id"),
        ("skipped_rows", "user_id"),
    ]
    holders += [("stated_trust", "truster"), ("stated_trust", "trustee"), ("stated_verdicts", "user_id")]
    places = [(file.table(name), column) for name, column in holders if file.has(name)]
    if unknown := file.engine.rows(select("unknown_users", users=users, places=places), "look up the users"):
        log.warning(
            f"Unknown user {first_of(unknown[0]['user_id'], len(unknown))}: "
            f"they have no {' or '.join(file.inputs)} here."
        )
