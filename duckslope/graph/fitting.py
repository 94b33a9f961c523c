"""Fits: Python around SQL steps, for the methods that learn more than one SELECT can."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from duckslope.graph import planning
from duckslope.graph.costs import check_time
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.graph.templates import Method
lazy from duckslope.graph.factors import fit_factors

# It returns a table for each relation that the method learns, or none if their defaults must do.
Fit = Callable[[Run, Method], Mapping[str, str]]


def signal_regression(run: Run, method: Method) -> Mapping[str, str]:
    """Weighs a blend's signals on a holdout from inside the training ratings."""
    engine = run.engine
    ratings, wanted = (run.store("inner_split", held_out=held_out) for held_out in (False, True))
    dataset = replace(run.dataset, ratings=ratings, wanted=wanted, events=None, catalog=None)
    inner = Run(Cache(engine), dataset, Plan(run.plan.settings))
    learnt = {}
    if engine.count(inner.table("trusted_ratings")) and engine.count(inner.table("targets")):
        inner, work = planning.for_batch(planning.measured(inner), [method])
        check_time(engine, work)
        inner = fitted(inner, *method.voters)
        learnt[method.learns[0]] = inner.store("signal_weights", method=method)
    inner.cache.clear()
    engine.drop(ratings, wanted, *inner.learnt.values())
    return learnt


def variational_bayes(run: Run, _: Method) -> Mapping[str, str]:
    return fit_factors(run)


FITS: dict[str, Fit] = {"signal_regression": signal_regression, "variational_bayes": variational_bayes}


def fitted(run: Run, *chosen: Method) -> Run:
    """The run with all that these methods, and those that they blend, learn from its ratings."""
    for part in (part for method in chosen for part in (*method.voters, method)):
        if part.fit and not run.learnt.keys() >= {*part.learns}:
            run = replace(run, learnt={**run.learnt, **FITS[part.fit](run, part)})
    return run
