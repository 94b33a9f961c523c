"""A model's own inputs as a dataset, and the model written again from them."""

import logging
from dataclasses import replace
from pathlib import Path

from duckslope import engines
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs import check_ratings
from duckslope.jobs.derive import derive
from duckslope.jobs.ids import announce_types, id_types
from duckslope.settings import InputOptions, Resources, Settings
from duckslope.store.additions import Additions
from duckslope.store.modelfile import ModelFile, open_model
from duckslope.store.stored_inputs import added_ratings, stored_catalog, stored_fit, stored_network

log = logging.getLogger("duckslope")


def stored_dataset(file: ModelFile, checks: InputOptions, ratings: str | None = None) -> Dataset:
    """The model's inputs. SQL may have changed its ratings, so they are checked like those of a file.

    `ratings` is a table to use in their place, such as the same rows without a forgotten user.
    """
    engine, table = file.engine, file.table("ratings")
    # A column that the user added is no input, whatever its name.
    options = InputOptions(scale=checks.scale, skip_bad_rows=checks.skip_bad_rows, unhelpful_column="none")
    checked = check_ratings(engine, ratings or table, f"{file.path.name}, table ratings", options)
    # An id column that is text stays text, since queries have come to rely on it.
    typed = select("typed_ratings", ratings=checked.table, types=id_types(engine, table, checked.table))
    dataset = Dataset(
        engine.store(typed, "read the ratings"),
        file.table("skipped_rows"),
        added_ratings(file),
        stored_catalog(file),
        stored_network(file),
        options=replace(file.input_options(), scale=checks.scale),
        sources=file.sources(),
    )
    engine.drop(checked.table)
    return with_skipped(file, dataset, checked.skipped)


def with_skipped(file: ModelFile, dataset: Dataset, *tables: str) -> Dataset:
    if not any(map(file.engine.count, tables)):
        return dataset
    merged = select("merged_skipped_rows", tables=[dataset.skipped_rows, *tables])
    return replace(dataset, skipped_rows=file.engine.store(merged, "list the skipped rows"))


def rewrite(file: ModelFile, dataset: Dataset, draft: Path, *, must_scrub: bool = False) -> dict[str, str]:
    """The ordinary build, with the file's settings and all that the user has added to it."""
    engine = file.engine
    if not engine.count(dataset.ratings):
        raise DuckslopeError(f"That would leave {file.path} with no ratings. Delete the file instead.")
    additions = Additions.of(file, must_scrub=must_scrub)
    additions.check()
    # `ratings` may have been altered, so the types that queries know are those of a derived table.
    before = id_types(engine, file.table("trusted_ratings" if file.has("trusted_ratings") else "ratings"))
    announce_types(before, id_types(engine, dataset.ratings))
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
        derive(engine, stored_dataset(file, file.input_options()), settings, copy, learnt=stored_fit(file))
