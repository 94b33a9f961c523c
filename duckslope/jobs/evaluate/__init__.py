"""Measures lists and predictions on rows that they have not seen, and says what to build."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

lazy import pyarrow as pa

from duckslope import engines
from duckslope.inputs import Inputs
lazy from duckslope.jobs.evaluate.advice import Advice
lazy from duckslope.jobs.evaluate.report import report_path, write_report
lazy from duckslope.jobs.evaluate.request import Request
lazy from duckslope.jobs.evaluate.stored_model import model_in, stored_findings
lazy from duckslope.jobs.evaluate.study import Findings, Study

__all__ = ["Advice", "advise", "evaluate"]


def evaluate(
    ratings: Inputs | None = None, methods: Sequence[str] | str | None = None, **options: Any
) -> pa.Table:
    """A row of errors for each method, the best first. With `top` or `events`, a row for each kind of list.

    `options` are those of `duckslope evaluate`, with underscores: `events`, `test`, `folds`, `split`, `top`,
    `report`, and those of `build`. A list of values, as in `shrinkage=[0, 20, 100]`, gives a row for each.
    With no `methods`, all are measured that finish in reasonable time.

    If `ratings` is the path of a model, its stored lists and its predictions are scored against `test`.
    """
    request = Request.of(ratings, methods, options)
    if "report" in request.given or model_in(request):
        return _advise(request).rows
    with engines.start(request.resources) as engine:
        return Study(request, request.read(engine)).measure().table()


def advise(
    ratings: Inputs | None = None, methods: Sequence[str] | str | None = None, **options: Any
) -> Advice:
    """The rows of `evaluate`, which takes the same arguments, with what they mean and what to build.

    It also measures what that needs: the lists, on a time split too, and the trust modes.
    """
    return _advise(Request.of(ratings, methods, options))


def _advise(request: Request) -> Advice:
    page = report_path(request.given["report"]) if "report" in request.given else None
    model = model_in(request)
    with stored_findings(model, request) if model else _findings(request) as (rows, found):
        advice = Advice.of(request, rows, found, is_stored=model is not None)
        if page:
            write_report(page, request, advice, found)
        return advice


@contextmanager
def _findings(request: Request) -> Iterator[tuple[pa.Table, Findings]]:
    with engines.start(request.resources) as engine:
        study = Study(request, request.read(engine))
        results = study.measure()
        yield results.table(), study.conclude(results)
