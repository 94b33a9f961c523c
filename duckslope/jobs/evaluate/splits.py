"""Which ratings or events are trained on and which are tested."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.inputs import Inputs, check_event_types, read_ratings
from duckslope.jobs.datasets import read_dataset
from duckslope.jobs.ids import id_types
from duckslope.settings import InputOptions, checked, number, one_of

log = logging.getLogger("duckslope")

NEW_ITEMS = "new-items"
KINDS = ("random", "time", "leave-one-out", NEW_ITEMS)
_HELD_OUT = {
    "ratings": {
        "random": "a random fifth of the ratings",
        "time": "the latest fifth of the ratings",
        "leave-one-out": "one rating of each user",
    },
    "events": {
        "random": "the events of a random fifth of the pairs of user and item",
        "time": "the latest fifth of the events",
        "leave-one-out": "the events of one item of each user",
    },
}
_NAME_THE_TIMES = "with times. Name their column with --time-column, and give --date-order if it is unclear"
_FIXES = {
    "random": "Give more ratings, or fewer --folds",
    "time": f"It needs ratings {_NAME_THE_TIMES}",
    "leave-one-out": "It needs a user with two or more ratings",
}
_FIFTHS = 5

Tested = Literal["ratings", "events"]


class NothingToJudgeError(DuckslopeError):
    """The test rows hold nothing that a prediction or a list could be scored against."""


class Holdout(NamedTuple):
    tested: Tested
    description: str
    # Each has the rows to train on, and the test rows as the wanted ones.
    folds: Sequence[Dataset]
    is_by_time: bool = False
    # The plainest ranker that a shop could use instead.
    rival: str = "popular"


@dataclass
class Split:
    # None leaves it to the data: by time for dated events, and otherwise at random.
    kind: str | None = None
    test: Inputs | None = None
    folds: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        self.seed = checked("seed", self.seed, number(0, 2**32, whole=True))
        if self.kind is not None:
            self.kind = checked("split", self.kind, one_of(*KINDS))
        if self.folds is not None:
            self.folds = checked("folds", self.folds, number(2, 100, whole=True))
        if (self.test is not None) + (self.folds is not None) + (self.kind not in (None, "random")) > 1:
            raise UsageError("Give only one of --test, --folds and --split.")

    def holdout(self, whole: Run, options: InputOptions) -> Holdout:
        """Of the events if there are any, and else of the ratings. `options` are for a test file."""
        engine, dataset = whole.engine, whole.dataset
        if self.kind == NEW_ITEMS:
            return self._of_items(whole)
        if self.test is None:
            return self._of_events(whole) if dataset.events else self._of_ratings(engine, dataset)
        if dataset.events:
            wanted = read_dataset(engine, None, self.test, options).tables["events"]
            check_event_types(engine, wanted, options)
            return Holdout("events", "the test events", [replace(dataset, wanted=wanted)])
        wanted = unseen(engine, dataset.tables["ratings"], read_ratings(engine, self.test, options).table)
        if not engine.count(wanted):
            raise DuckslopeError(
                "Every test pair is also in the training ratings. Leave out --test to split one file."
            )
        return Holdout("ratings", "the test ratings", [replace(dataset, wanted=wanted)])

    def _of_ratings(self, engine: Engine, whole: Dataset) -> Holdout:
        kind, task = self.kind or "random", "split the ratings"
        n_folds = self.folds or _FIFTHS
        folded = engine.store(
            select("folded_ratings", ratings=whole.ratings, split=kind, n_folds=n_folds, seed=self.seed), task
        )
        folds = []
        for fold in range(self.folds or 1):
            training, wanted = (
                engine.define(select("fold_rows", folded=folded, fold=fold, held_out=held_out), task)
                for held_out in (False, True)
            )
            if not engine.count(training) or not engine.count(wanted):
                raise NothingToJudgeError(f"Too few ratings for a {kind} split. {_FIXES[kind]}.")
            folds.append(replace(whole, ratings=training, wanted=wanted))
        description = (
            f"{self.folds} random folds of the ratings" if self.folds else _HELD_OUT["ratings"][kind]
        )
        return Holdout("ratings", description, folds, kind == "time")

    def _of_events(self, whole: Run) -> Holdout:
        engine, is_dated = whole.engine, has_times(whole)
        if self.kind == "time" and not is_dated:
            raise DuckslopeError(f"A time split needs events {_NAME_THE_TIMES}.")
        kind = self.kind or ("time" if is_dated else "random")
        marked = whole.store("split_events", split=kind, seed=self.seed)
        training, wanted = (
            whole.store("fold_rows", folded=marked, fold=0, held_out=held) for held in (False, True)
        )
        engine.drop(marked)
        # A review of a held-out purchase would give it away.
        ratings = whole.dataset.ratings and whole.store("earlier_ratings", test=wanted, split=kind)
        ratings = ratings if ratings and engine.count(ratings) else None
        fold = replace(whole.dataset, ratings=ratings, events=training, wanted=wanted)
        return Holdout("events", _HELD_OUT["events"][kind], [fold], kind == "time")

    def _of_items(self, whole: Run) -> Holdout:
        """A tenth of the items lose all their history, and only they may be listed."""
        engine, dataset = whole.engine, whole.dataset
        if not dataset.catalog:
            raise UsageError(f"--split {NEW_ITEMS} needs a catalogue. Give one with --items.")
        hidden = whole.store("hidden_items", seed=self.seed)
        tested: Tested = "events" if dataset.events else "ratings"
        wanted = whole.store("rows_of_items", rows=dataset.tables[tested], items=hidden, held_out=True)
        training: dict[str, Any] = {
            kind: whole.store("rows_of_items", rows=rows, items=hidden, held_out=False)
            for kind, rows in dataset.tables.items()
        }
        if not all(map(engine.count, [wanted, *training.values()])):
            raise NothingToJudgeError("Too few items to take a tenth of them as new. Give a longer history.")
        catalog = replace(dataset.catalog, available=hidden, n_available=engine.count(hidden))
        fold = replace(dataset, catalog=catalog, wanted=wanted, **training)
        description = f"{catalog.n_available:,} items taken as new, and ranked among themselves"
        return Holdout(tested, description, [fold], rival="chance")


def has_times(whole: Run) -> bool:
    """Whether the events, or else the ratings, can be split by time."""
    dataset = whole.dataset
    table, time = (dataset.events, "occurred_at") if dataset.events else (dataset.ratings, "rated_at")
    return bool(whole.engine.value(f"select min({time}) < max({time}) from {table}", "read the times"))


def unseen(engine: Engine, training: str, test: str) -> str:
    """The test ratings of pairs that are not in training. It uses up `test`."""
    types = id_types(engine, training, test)
    wanted = engine.store(
        select("unseen_rows", test=test, training=training, types=types), "read the test rows"
    )
    if n_seen := engine.count(test) - engine.count(wanted):
        log.warning(f"Test rows not scored, since their pair is in the training ratings: {n_seen:,}.")
    engine.drop(test)
    return wanted
