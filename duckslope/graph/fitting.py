"""Fits: Python around SQL steps, for the methods that learn more than one SELECT can."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from duckslope.graph import planning
from duckslope.graph.costs import check_time
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.graph.templates import Method

# It returns a table for each relation that the method learns, or none if their defaults must do.
Fit = Callable[[Run, Method], Mapping[str, str]]


def signal_regression(run: Run, method: Method) -> Mapping[str, str]:
    """Weighs a blend's signals on a holdout from inside the training ratings."""
    engine = run.engine
    ratings, wanted = (run.store("inner_split", held_out=held_out) for held_out in (False, True))
    dataset = replace(run.dataset, ratings=ratings, wanted=wanted, catalog=None)
    inner = Run(Cache(engine), dataset, Plan(run.plan.settings))
    learnt = {}
    if engine.count(wanted) and engine.count(inner.table("trusted_ratings")):
        inner, work = planning.for_batch(planning.measured(inner), [method])
        check_time(engine, work)
        learnt[method.learns[0]] = inner.store("signal_weights", method=method)
    inner.cache.clear()
    engine.drop(ratings, wanted)
    return learnt


FITS: dict[str, Fit] = {"signal_regression": signal_regression}


def fitted(run: Run, method: Method) -> Run:
    """The run with all that the method, and those that it blends, learn from its ratings."""
    for part in {part.name: part for part in [*method.voters, method]}.values():
        if part.fit:
            run = replace(run, learnt={**run.learnt, **FITS[part.fit](run, part)})
    return run
