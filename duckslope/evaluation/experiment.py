"""Scores methods over folds and over every combination of swept settings."""

import itertools
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from duckslope import catalog
from duckslope.errors import UsageError
from duckslope.evaluation.splits import Split
from duckslope.planning import is_affordable, plan_batch, plan_model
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
        """Fills `fold_errors`, which `board` sums up."""
        combinations = [
            dict(zip(sweeps, values, strict=True)) for values in itertools.product(*sweeps.values())
        ]
        self.workspace.update(neighbor_counts=sweeps.get("neighbors", [self.settings.neighbors]))
        rows: list[dict[str, Any]] = []
        with progress_bar("evaluation", n_folds * len(combinations)) as advance:
            for fold in range(n_folds):
                self.split.select(self.workspace, fold)
                for share, group in itertools.groupby(
                    combinations, lambda values: values.get("train_share", 1)
                ):
                    self.workspace.fill("ratings", "training_share", share=share, seed=self.split.seed)
                    for values in group:
                        rows += ({"fold": fold, **values, **errors} for errors in self._score(values))
                        advance(1)
        self.workspace.store("fold_errors", rows)

    def board(self, by: Sequence[str], *, has_folds: bool = False) -> "pa.Table":
        return self.workspace.arrow("leaderboard", by=["method", *by], has_folds=has_folds)

    def _score(self, values: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        settings = replace(self.settings, **{name: values[name] for name in values if name != "train_share"})
        self.workspace.update(settings=settings)
        self.methods = self.methods or self._affordable_methods()
        plan_batch(self.workspace, self.methods)
        for name in self.methods:
            # Shared work counts for every method that needs it, whichever came first.
            seconds = self.workspace.seconds_behind(f"batch_{name}")
            started = time.perf_counter()
            bands = self.workspace.rows(f"errors_{name}")
            seconds += time.perf_counter() - started
            yield from ({"method": name, **band, "seconds": seconds} for band in bands)

    def _affordable_methods(self) -> list[str]:
        plan_model(self.workspace)
        names = [name for name in catalog.methods() if is_affordable(self.workspace, name)]
        if left_out := [name for name in catalog.methods() if name not in names]:
            log.warning(
                f"Left out as too slow on this data: {', '.join(left_out)}. Ask for one with --method."
            )
        return names
