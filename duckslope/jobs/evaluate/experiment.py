"""Scores methods, or lists, over folds and over every combination of swept settings."""

import itertools
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

lazy import pyarrow as pa

from duckslope.errors import DuckslopeError
from duckslope.graph import planning
from duckslope.graph.costs import check_time, fit_work, is_affordable, list_work
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.graph.templates import Method, methods
from duckslope.jobs.evaluate.shared_fits import SharedFits
from duckslope.jobs.evaluate.splits import Split
from duckslope.jobs.evaluate.sweeps import SHARING_A_PASS, Sweeps
from duckslope.progress import progress_bar

log = logging.getLogger("duckslope")

Row = dict[str, Any]


@dataclass(frozen=True)
class Experiment:
    # On the whole dataset, as the split has read it.
    whole: Run
    split: Split
    # None for all that finish in reasonable time on the first fold.
    methods: Sequence[Method] | None
    _fits: SharedFits = field(default_factory=SharedFits)

    _BOARD: ClassVar = "leaderboard", "method"

    def results(self, sweeps: Sweeps, n_folds: int) -> list[Row]:
        """Sums for each fold and combination, which `board` adds up."""
        n_passes = n_folds * math.prod(
            len(values) for name, values in sweeps.items() if name not in SHARING_A_PASS
        )
        rows: list[Row] = []
        chosen = self.methods
        with progress_bar("evaluation", n_folds * math.prod(map(len, sweeps.values()))) as advance:
            for labels, run in self._runs(sweeps, n_folds):
                chosen = self._affordable(run) if chosen is None else chosen
                # The estimate at the start covers the rest.
                rows += [labels | score for score in self._score(run, chosen, 0 if rows else n_passes)]
                advance(1)
        return rows

    def board(self, results: list[Row], by: Sequence[str], *, has_folds: bool = False) -> pa.Table:
        template, subject = self._BOARD
        table = self.whole.engine.store(
            "select unnest(?, recursive := true)", "add up the results", [results]
        )
        return self.whole.arrow(template, results=table, by=[subject, *by], has_folds=has_folds)

    def _runs(self, sweeps: Sweeps, n_folds: int) -> Iterator[tuple[Row, Run]]:
        engine, settings = self.whole.engine, self.whole.plan.settings
        base = self.whole.planned(swept_neighbors=tuple(sweeps.get("neighbors", ())))
        combinations = [
            dict(zip(sweeps, values, strict=True)) for values in itertools.product(*sweeps.values())
        ]
        for number in range(n_folds):
            with self.split.fold(engine, base.dataset, number) as fold:
                for share, group in itertools.groupby(
                    combinations, lambda values: values.get("train_share", 1)
                ):
                    part = select("training_share", training=fold.ratings, share=share, seed=self.split.seed)
                    run = replace(
                        base, dataset=replace(fold, ratings=engine.define(part, "split the ratings"))
                    )
                    for values in group:
                        changed = {name: value for name, value in values.items() if name != "train_share"}
                        yield (
                            {"fold": number, **values},
                            planning.measured(run.planned(settings=replace(settings, **changed))),
                        )

    def _affordable(self, run: Run) -> list[Method]:
        chosen = [method for method in methods().values() if is_affordable(run.plan.sizes, method)]
        if left_out := [method.name for method in methods().values() if method not in chosen]:
            log.warning(
                f"Left out as too slow on this data: {', '.join(left_out)}. Ask for one with --method."
            )
        return chosen

    def _score(self, run: Run, chosen: Sequence[Method], n_passes: int) -> Iterator[Row]:
        run, work = planning.for_batch(run, chosen)
        check_time(run.engine, {**work, **fit_work(run.plan.sizes, chosen)}, n_passes)
        for method in chosen:
            ready, fitting = self._fits.ready(run, method)
            bands, seconds = ready.timed_rows("errors", method=method)
            yield from ({"method": method.name, **band, "seconds": fitting + seconds} for band in bands)


class ListExperiment(Experiment):
    """Scores lists instead of predictions. The ranker `prediction` uses the method of the settings."""

    _BOARD: ClassVar = "list_board", "ranker"

    def _affordable(self, run: Run) -> list[Method]:
        method = methods()[run.plan.settings.method]
        if run.plan.settings.rank_by == "prediction" or is_affordable(
            run.plan.sizes, method, every_pair=True
        ):
            return [method]
        log.warning("Left out as too slow on this data: the ranker `prediction`. Ask for it with --method.")
        return []

    def _score(self, run: Run, chosen: Sequence[Method], n_passes: int) -> Iterator[Row]:
        settings = run.plan.settings
        work = {**list_work(run, by_prediction=bool(chosen)), **fit_work(run.plan.sizes, chosen)}
        check_time(run.engine, work, n_passes)
        run = planning.for_lists(run, chosen)
        rankers = [
            ("default", "recommendations", settings.rank_by),
            ("popular", "most_rated_lists", settings.rank_by),
        ]
        for method in chosen:
            run, _ = self._fits.ready(run, method)
            rankers.append(("prediction", "recommendations", "prediction"))
        for ranker, lists, rank_by in rankers:
            ranking = run.planned(settings=replace(settings, rank_by=rank_by))
            (quality,), seconds = ranking.timed_rows("list_quality", lists=lists)
            if not quality["n_users"]:
                raise DuckslopeError(
                    "No known user has a test rating in the top quarter of the scale, "
                    "so lists cannot be judged. Give more ratings, or check --scale."
                )
            yield {"ranker": ranker, **quality, "seconds": seconds}
