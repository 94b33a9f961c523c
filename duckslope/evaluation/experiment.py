"""Scores methods over folds and over every combination of swept settings."""

import itertools
import logging
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from duckslope import catalog
from duckslope.blending import fit_blend
from duckslope.errors import DuckslopeError, UsageError
from duckslope.evaluation.splits import Split
from duckslope.planning import is_affordable, plan_batch, plan_lists, plan_model
from duckslope.progress import progress_bar
from duckslope.settings import Settings, checked, flag, number
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    import pyarrow as pa

log = logging.getLogger("duckslope")

# From the settings that redo the most work to those that redo the least, which is the order of the loops.
SWEEPABLE = ("train_share", "trust", "unvoted", "min_trust", "similarity", "hops", "neighbors", "shrinkage")
TRUST_SETTINGS = ("trust", "unvoted", "min_trust")
MAX_COMBINATIONS = 1000

Sweeps = Mapping[str, Sequence[Any]]


def _share(value: Any) -> float:
    if not (share := float(number(0, 1)(value))):
        raise ValueError("give a number above 0")
    return share


def parse_sweeps(options: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The values of each sweepable option that is given: one, a list, or text with commas."""
    sweeps = {}
    for name in SWEEPABLE:
        if (given := options.get(name)) is None:
            continue
        values = [part.strip() for part in given.split(",")] if isinstance(given, str) else given
        values = values if isinstance(values, Sequence) else [values]
        if not values:
            raise UsageError(f"{flag(name)} needs at least one value.")
        parsed = (
            checked(name, value, _share)
            if name == "train_share"
            else getattr(Settings.pick({name: value}), name)
            for value in values
        )
        sweeps[name] = list(dict.fromkeys(parsed))
    if (
        len(list(itertools.islice(itertools.product(*sweeps.values()), MAX_COMBINATIONS + 1)))
        > MAX_COMBINATIONS
    ):
        raise UsageError(f"The sweeps have over {MAX_COMBINATIONS:,} combinations. Give fewer values.")
    return sweeps


@dataclass
class Experiment:
    workspace: Workspace
    split: Split
    settings: Settings
    # None until the data shows which methods finish in reasonable time.
    methods: Sequence[str] | None

    def run(self, sweeps: Sweeps, n_folds: int) -> None:
        """Fills `fold_results`, which `board` sums up."""
        combinations = [
            dict(zip(sweeps, values, strict=True)) for values in itertools.product(*sweeps.values())
        ]
        # All values of the last two settings share one pass.
        passes = n_folds * math.prod(len(sweeps[name]) for name in SWEEPABLE[:-2] if name in sweeps)
        self.workspace.update(
            neighbor_counts=sweeps.get("neighbors", [self.settings.neighbors]), repeats=passes
        )
        rows: list[dict[str, Any]] = []
        with progress_bar("evaluation", n_folds * len(combinations)) as advance:
            for fold in range(n_folds):
                self.split.select(self.workspace, fold)
                for share, group in itertools.groupby(
                    combinations, lambda values: values.get("train_share", 1)
                ):
                    self.workspace.fill("ratings", "training_share", share=share, seed=self.split.seed)
                    for values in group:
                        changed = {name: value for name, value in values.items() if name != "train_share"}
                        scores = self._score(replace(self.settings, **changed))
                        rows += ({"fold": fold, **values, **score} for score in scores)
                        # The estimate at the start covered the rest.
                        self.workspace.update(repeats=0)
                        advance(1)
        self.workspace.store("fold_results", rows)

    def board(self, by: Sequence[str], *, has_folds: bool = False) -> "pa.Table":
        return self.workspace.arrow("leaderboard", by=["method", *by], has_folds=has_folds)

    def _score(self, settings: Settings) -> Iterator[dict[str, Any]]:
        self.workspace.update(settings=settings)
        plan_model(self.workspace)
        self.methods = self.methods or self._affordable_methods()
        fitting = self._fit_blend() if "blend" in self.methods else 0
        plan_batch(self.workspace, self.methods)
        for name in self.methods:
            bands, seconds = self.workspace.timed_rows(f"errors_{name}")
            seconds += fitting if name == "blend" else 0
            yield from ({"method": name, **band, "seconds": seconds} for band in bands)

    def _fit_blend(self) -> float:
        started = time.perf_counter()
        fit_blend(self.workspace)
        return time.perf_counter() - started

    def _affordable_methods(self) -> list[str]:
        names = [name for name in catalog.methods() if is_affordable(self.workspace, name)]
        if left_out := [name for name in catalog.methods() if name not in names]:
            log.warning(
                f"Left out as too slow on this data: {', '.join(left_out)}. Ask for one with --method."
            )
        return names


class ListExperiment(Experiment):
    """Scores lists instead of predictions. The ranker `prediction` uses the method of the settings."""

    def board(self, by: Sequence[str], *, has_folds: bool = False) -> "pa.Table":
        return self.workspace.arrow("list_board", by=["ranker", *by], has_folds=has_folds)

    def _score(self, settings: Settings) -> Iterator[dict[str, Any]]:
        self.workspace.update(settings=settings)
        plan_model(self.workspace)
        if self.methods is None:
            affordable = settings.rank_by == "prediction" or is_affordable(
                self.workspace, settings.method, every_pair=True
            )
            self.methods = [settings.method] if affordable else []
            if not affordable:
                log.warning(
                    "Left out as too slow on this data: the ranker `prediction`. Ask for it with --method."
                )
        if "blend" in self.methods:
            self._fit_blend()
        plan_lists(self.workspace, settings.method if self.methods else None)
        rankers = [
            ("default", "recommendations", settings.rank_by),
            ("popular", "most_rated_lists", settings.rank_by),
        ]
        rankers += [("prediction", "recommendations", "prediction")] if self.methods else []
        for ranker, lists, rank_by in rankers:
            self.workspace.update(settings=replace(settings, rank_by=rank_by))
            (quality,), seconds = self.workspace.timed_rows("list_quality", lists=lists)
            if not quality["n_users"]:
                raise DuckslopeError(
                    "No known user has a test rating in the top quarter of the scale, "
                    "so lists cannot be judged. Give more ratings, or check --scale."
                )
            yield {"ranker": ranker, **quality, "seconds": seconds}
