"""Fits the factors once for all the methods and settings that learn from the same ratings."""

import time
from collections.abc import Mapping
from dataclasses import replace

from duckslope.graph.fitting import fitted
from duckslope.graph.run import Run
from duckslope.graph.templates import Method
from duckslope.jobs.evaluate.sweeps import TRUST_SETTINGS


class SharedFits:
    def __init__(self) -> None:
        self._ratings: tuple[object, ...] = ()
        self._learnt: Mapping[str, str] = {}
        self._seconds = 0.0

    def ready(self, run: Run, method: Method) -> tuple[Run, float]:
        """The run of a model of this method, and the seconds that its fits took, shared ones in full."""
        settings = replace(run.plan.settings, method=method.name)
        run = run.planned(settings=settings)
        if not method.fit:
            return run, 0
        ratings = (run.dataset.ratings, *(getattr(settings, name) for name in TRUST_SETTINGS))
        if ratings != self._ratings:
            run.engine.drop(*self._learnt.values())
            started = time.perf_counter()
            self._ratings, self._learnt = ratings, fitted(run, *method.voters).learnt
            self._seconds = time.perf_counter() - started
        started = time.perf_counter()
        run = fitted(replace(run, learnt=self._learnt), method)
        return run, self._seconds + time.perf_counter() - started
