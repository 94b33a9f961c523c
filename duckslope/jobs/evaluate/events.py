"""Measures lists on events that they have not seen."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

lazy import pyarrow as pa

from duckslope import engines
from duckslope.errors import DuckslopeError
from duckslope.graph.contents import inputs_of, with_list_sizes
from duckslope.graph.costs import check_time, list_work
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.inputs import Inputs
from duckslope.jobs.datasets import read_dataset
from duckslope.jobs.derive import check_dataset
from duckslope.jobs.evaluate.splits import Split
from duckslope.settings import InputOptions, Resources, Settings

log = logging.getLogger("duckslope")

USUAL_TOP = 10
_HELD_OUT = {
    "time": "the latest fifth of the events",
    "random": "the events of a random fifth of the pairs of user and item",
    "leave-one-out": "the events of one item of each user who has two or more",
}


def evaluate_events(
    ratings: Inputs | None,
    events: Inputs,
    kind: str | None,
    split: Split,
    top: int,
    options: Mapping[str, Any],
) -> pa.Table:
    """`kind` is that of the split, if one was asked for."""
    settings, reading = Settings.pick(options), InputOptions.pick(options)
    if settings.rank_by == "prediction":
        raise DuckslopeError(
            "--rank-by prediction is measured on ratings. Leave out --events, and give --top."
        )
    with engines.start(Resources.pick(options)) as engine:
        dataset = read_dataset(engine, ratings, events, reading)
        check_dataset(engine, dataset, settings)
        run = Run(Cache(engine), dataset, Plan(settings, list_length=top))
        if split.test is None:
            run = _split(run, kind, split.seed)
        else:
            test = read_dataset(engine, None, split.test, reading)
            check_dataset(engine, test, settings)
            run = run.on(wanted=test.events)
        run = with_list_sizes(run)
        check_time(engine, list_work(run, by_prediction=False))
        rankers = ["default", "popular", *["trending"] * ("times" in inputs_of(run))]
        contests = [("recommendations", ranker) for ranker in rankers]
        if run.rows("wanted_again"):
            contests += [("buy_again", "default"), ("buy_again", "most_often")]
        results = []
        for listing, ranker in contests:
            (quality,), seconds = run.timed_rows("event_list_quality", listing=listing, ranker=ranker)
            results += [{"list": listing, "ranker": ranker, **quality, "seconds": seconds}] * bool(
                quality["n_users"]
            )
        if not results:
            raise DuckslopeError(
                "No known user has a held-out event, so lists cannot be judged. "
                "Give more events, or another --split."
            )
        table = engine.store("select unnest(?, recursive := true)", "add up the results", [results])
        return run.arrow("event_list_board", results=table)


def _split(run: Run, kind: str | None, seed: int) -> Run:
    events = run.dataset.events
    is_dated = run.engine.value(f"select min(occurred_at) < max(occurred_at) from {events}", "read the times")
    if kind == "time" and not is_dated:
        raise DuckslopeError(
            "A time split needs events with times. Name their column with --time-column, "
            "and give --date-order if it is unclear."
        )
    kind = kind or ("time" if is_dated else "random")
    log.info(f"Holding out {_HELD_OUT[kind]}.")
    marked = run.store("split_events", split=kind, seed=seed)
    training, wanted = (
        run.store("fold_rows", folded=marked, fold=0, held_out=held) for held in (False, True)
    )
    run.engine.drop(marked)
    # A review of a held-out purchase would give it away.
    ratings = run.dataset.ratings and run.store("earlier_ratings", test=wanted, split=kind)
    has_ratings = ratings and run.engine.count(ratings)
    return replace(
        run,
        dataset=replace(
            run.dataset, ratings=ratings if has_ratings else None, events=training, wanted=wanted
        ),
    )
