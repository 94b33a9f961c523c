"""Which ratings are trained on and which are tested."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.dataset import Dataset
from duckslope.graph.rendering import select
from duckslope.inputs import Inputs, read_ratings
from duckslope.jobs.ids import id_types
from duckslope.settings import InputOptions, checked, number, one_of

log = logging.getLogger("duckslope")

KINDS = {
    "random": "a random fifth of the ratings",
    "time": "the latest fifth of the ratings",
    "leave-one-out": "one rating of each user who has two or more",
}
_FIXES = {
    "random": "Give more ratings, or fewer --folds",
    "time": "It needs ratings with times: name their column with --time-column, and give --date-order if "
    "it is unclear",
    "leave-one-out": "It needs a user with two or more ratings",
}
_FIFTHS = 5


@dataclass
class Split:
    kind: str = "random"
    test: Inputs | None = None
    folds: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        self.kind = checked("split", self.kind, one_of(*KINDS))
        self.seed = checked("seed", self.seed, number(0, 2**32, whole=True))
        if self.folds is not None:
            self.folds = checked("folds", self.folds, number(2, 100, whole=True))
        if (self.test is not None) + (self.folds is not None) + (self.kind != "random") > 1:
            raise UsageError("Give only one of --test, --folds and --split.")

    @property
    def description(self) -> str:
        if self.test is not None:
            return "a separate test file"
        rows = f"each of {self.folds} random folds in turn" if self.folds else KINDS[self.kind]
        return f"{rows}, seed {self.seed}"

    def read(self, engine: Engine, ratings: Inputs, options: InputOptions) -> Dataset:
        """The ratings, each with its fold, or else with the rows of the test file as the wanted ones."""
        given = read_ratings(engine, ratings, options)
        dataset = given.dataset()
        if self.test is not None:
            return replace(
                dataset, wanted=_unseen(engine, given.table, read_ratings(engine, self.test, options).table)
            )
        n_folds = self.folds or _FIFTHS
        folded = select(
            "folded_ratings", ratings=given.table, split=self.kind, n_folds=n_folds, seed=self.seed
        )
        table = engine.store(folded, "split the ratings")
        engine.drop(given.table)
        return replace(dataset, ratings=table)

    @contextmanager
    def fold(self, engine: Engine, whole: Dataset, fold: int) -> Iterator[Dataset]:
        """One fold of what `read` gave: the ratings to train on, and the wanted ones."""
        if whole.wanted:
            yield whole
            return
        training, wanted = (
            engine.define(
                select("fold_rows", folded=whole.ratings, fold=fold, held_out=held_out), "split the ratings"
            )
            for held_out in (False, True)
        )
        if not engine.count(training) or not engine.count(wanted):
            raise DuckslopeError(f"Too few ratings for a {self.kind} split. {_FIXES[self.kind]}.")
        yield replace(whole, ratings=training, wanted=wanted)
        engine.drop(training, wanted)


def _unseen(engine: Engine, training: str, test: str) -> str:
    types = id_types(engine, training, test)
    wanted = engine.store(
        select("unseen_rows", test=test, training=training, types=types), "read the test rows"
    )
    if not engine.count(wanted):
        raise DuckslopeError(
            "Every test pair is also in the training ratings. Leave out --test to split one file."
        )
    if n_seen := engine.count(test) - engine.count(wanted):
        log.warning(f"Test rows not scored, since their pair is in the training ratings: {n_seen:,}.")
    engine.drop(test)
    return wanted
