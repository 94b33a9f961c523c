"""The dataset of some files, for a build or an evaluation."""

from dataclasses import replace

from duckslope.engines import Engine
from duckslope.errors import UsageError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs import Inputs, read_feedback
from duckslope.jobs.ids import with_same_ids
from duckslope.settings import InputOptions


def require_inputs(ratings: Inputs | None, events: Inputs | None) -> None:
    if ratings is None and events is None:
        raise UsageError("There is nothing to read. Give a file, - for standard input, --query or --events.")


def read_dataset(
    engine: Engine, ratings: Inputs | None, events: Inputs | None, options: InputOptions
) -> Dataset:
    given = read_feedback(engine, ratings, events, options)
    first, *others = given.parts
    dataset = Dataset(
        given.ratings.table if given.ratings else None,
        first.skipped,
        events=given.events.table if given.events else None,
        options=first.options,
        sources=first.sources,
    )
    for part in others:
        both = select("merged_skipped_rows", tables=[first.skipped, part.skipped])
        dataset = replace(
            dataset,
            skipped_rows=engine.store(both, "list the skipped rows"),
            options=first.options.over(part.options).over(options),
            sources=first.sources + part.sources,
        )
    if options.event_weights and not (
        dataset.events and engine.value(f"select count(event) from {dataset.events}", "read the events")
    ):
        raise UsageError("--event-weights needs events with types. Name their column with --event-column.")
    return with_same_ids(engine, dataset)
