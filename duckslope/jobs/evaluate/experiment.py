"""Scores methods, or lists, over folds and over every combination of swept settings."""

import itertools
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from duckslope.graph import planning
from duckslope.graph.contents import inputs_of, with_list_sizes
from duckslope.graph.costs import check_time, fit_work, is_affordable, list_work
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.graph.templates import Method, methods
from duckslope.jobs.evaluate.results import Errors, ListQuality, Row
from duckslope.jobs.evaluate.shared_fits import SharedFits
from duckslope.jobs.evaluate.splits import Holdout, NothingToJudgeError
from duckslope.jobs.evaluate.sweeps import SHARING_A_PASS, Sweeps
from duckslope.progress import progress_bar

log = logging.getLogger("duckslope")

_NOTHING_WANTED = {
    "ratings": "No known user has a test rating in the top quarter of the scale, so lists cannot be judged. "
    "Give more ratings, or check --scale.",
    "events": "No known user has a held-out purchase, so lists cannot be judged. "
    "Give more events, or another --split.",
}


@dataclass(frozen=True)
class Experiment:
    # On the whole dataset, with the settings that are not swept.
    whole: Run
    holdout: Holdout
    seed: int
    fits: SharedFits = field(default_factory=SharedFits)

    def under(self, **settings: object) -> Experiment:
        changed = self.whole.plan.settings.pick(vars(self.whole.plan.settings) | settings)
        return replace(self, whole=self.whole.planned(settings=changed))

    def first_fold(self) -> Run:
        return planning.measured(replace(self.whole, dataset=self.holdout.folds[0]))

    def errors(self, names: Sequence[str] | None, sweeps: Sweeps, beside: Errors | None = None) -> Errors:
        """With no `names`, of all methods that finish in reasonable time on the first fold.

        The results also hold those that they are to stand `beside`.
        """
        results = beside.copy() if beside else Errors(self.whole, self.holdout, sweeps, ["method"])
        chosen = [methods()[name] for name in names or ()]
        for labels, measured, n_passes in self._runs(sweeps, "predictions"):
            chosen = chosen or _affordable(measured)
            run, work = planning.for_batch(measured, chosen)
            check_time(run.engine, {**work, **fit_work(run.plan.sizes, chosen)}, n_passes)
            for method in chosen:
                ready, fitting = self.fits.ready(run, method)
                score_method(results, ready, method, labels, fitting)
        return results

    def lists(self, sweeps: Sweeps, *, by_prediction: bool = False) -> ListQuality:
        """`by_prediction` adds the ranker `prediction`, which uses the method of the settings."""
        subjects = ["list", "ranker"] if self.holdout.tested == "events" else ["ranker"]
        results = ListQuality(self.whole, self.holdout, sweeps, subjects)
        for labels, measured, n_passes in self._runs(sweeps, "lists"):
            run, settings = with_list_sizes(measured), measured.plan.settings
            predicts = by_prediction or settings.rank_by == "prediction"
            chosen = [methods()[settings.method]] * predicts
            work = {**list_work(run, by_prediction=predicts), **fit_work(run.plan.sizes, chosen)}
            check_time(run.engine, work, n_passes)
            if predicts:
                run, _ = self.fits.ready(planning.for_lists(run, chosen), *chosen)
            score_lists(results, run, labels)
            if by_prediction:
                ranking = run.planned(settings=replace(settings, rank_by="prediction"))
                _score_ranker(results, ranking, labels, "recommendations", "prediction")
        return results

    def _runs(self, sweeps: Sweeps, subject: str) -> Iterator[tuple[Row, Run, int]]:
        """Each run with its labels. The first has the number of passes, whose time it is to check."""
        engine, settings, folds = self.whole.engine, self.whole.plan.settings, self.holdout.folds
        base = self.whole.planned(swept_neighbors=tuple(sweeps.get("neighbors", ())))
        combinations = [
            dict(zip(sweeps, values, strict=True)) for values in itertools.product(*sweeps.values())
        ]
        n_passes = len(folds) * math.prod(
            len(values) for name, values in sweeps.items() if name not in SHARING_A_PASS
        )
        with progress_bar(subject, len(folds) * len(combinations)) as advance:
            for number, fold in enumerate(folds):
                for share, group in itertools.groupby(combinations, lambda row: row.get("train_share", 1)):
                    run = replace(base, dataset=fold)
                    if share < 1:
                        part = select("training_share", training=fold.ratings, share=share, seed=self.seed)
                        run = run.on(ratings=engine.define(part, "split the ratings"))
                    for values in group:
                        changed = {name: value for name, value in values.items() if name != "train_share"}
                        run = run.planned(settings=replace(settings, **changed))
                        measured = planning.measured(run) if fold.ratings else run
                        yield {"fold": number, **values}, measured, n_passes
                        n_passes = 0
                        advance(1)


def _affordable(run: Run) -> list[Method]:
    chosen = [method for method in methods().values() if is_affordable(run.plan.sizes, method)]
    if left_out := [method.name for method in methods().values() if method not in chosen]:
        log.warning(f"Left out as too slow on this data: {', '.join(left_out)}. Ask for one with --method.")
    return chosen


def score_method(results: Errors, run: Run, method: Method, labels: Row, fitting: float = 0) -> None:
    bands, seconds = run.timed_rows("errors", method=method)
    sums = [band | {"seconds": fitting + seconds} for band in bands]
    results.add(labels | {"method": method.name}, sums, run.table("user_errors", method=method))


def score_lists(results: ListQuality, run: Run, labels: Row) -> None:
    """Our lists and their rivals, as far as the test rows can judge them."""
    tested = results.holdout.tested
    (wanted,) = run.rows("wanted_counts", kind=tested)
    has = inputs_of(run) if tested == "events" else []
    contests = {}
    if wanted["n_new"]:
        rival = results.holdout.rival
        contests["recommendations"] = [
            "default",
            rival,
            *["trending"] * (rival == "popular" and "times" in has),
        ]
    if wanted["n_again"] and "events" in has:
        contests["buy_again"] = ["default", "most_often"]
    if not contests:
        raise NothingToJudgeError(_NOTHING_WANTED[tested])
    for listing, rankers in contests.items():
        for ranker in rankers:
            _score_ranker(results, run, labels, listing, ranker)


def _score_ranker(results: ListQuality, run: Run, labels: Row, listing: str, ranker: str) -> None:
    contest = {"listing": listing, "ranker": ranker, "kind": results.holdout.tested}
    (quality,), seconds = run.timed_rows("list_quality", **contest)
    labels = labels | {"list": listing, "ranker": ranker}
    results.add(labels, [quality | {"seconds": seconds}], run.table("user_hits", **contest))
