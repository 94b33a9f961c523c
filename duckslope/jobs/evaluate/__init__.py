"""Measures methods on ratings that they have not seen."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

lazy import pyarrow as pa

from duckslope import engines
from duckslope.errors import UsageError
from duckslope.graph import templates
from duckslope.graph.plan import LIST_LENGTH, Plan
from duckslope.graph.run import Cache, Run
from duckslope.inputs import Inputs, read_network, with_query
from duckslope.jobs.datasets import require_inputs
from duckslope.jobs.evaluate.events import USUAL_TOP, evaluate_events
from duckslope.jobs.evaluate.experiment import Experiment, ListExperiment
from duckslope.jobs.evaluate.report import report_path, write_report
from duckslope.jobs.evaluate.splits import Split
from duckslope.jobs.evaluate.sweeps import TRUST_SETTINGS, parse_sweeps
from duckslope.settings import (
    InputOptions,
    Resources,
    Settings,
    checked,
    flag,
    method_name,
    number,
    refuse_unknown,
)


def evaluate(
    ratings: Inputs | None = None,
    methods: Sequence[str] | str | None = None,
    *,
    query: str | None = None,
    events: Inputs | None = None,
    events_query: str | None = None,
    test: Inputs | None = None,
    network: Inputs | None = None,
    folds: int | None = None,
    split: str | None = None,
    seed: int = 0,
    train_share: float | Sequence[float] | str | None = None,
    top: int | None = None,
    report: str | os.PathLike[str] | None = None,
    **options: Any,
) -> pa.Table:
    """A row of errors for each method, the best first. With `top`, a row for each way to order lists.

    With `events`, a row for each list, measured on held-out events.
    `options` are those of `duckslope evaluate`, with underscores. A list of values, as in
    `shrinkage=[0, 20, 100]`, gives a row for each. With no `methods`, all are measured that
    finish in reasonable time.
    """
    refuse_unknown(options, InputOptions, Settings, Resources)
    chosen_split = Split(split or "random", test, folds, seed)
    ratings, events = with_query(ratings, query), with_query(events, events_query)
    require_inputs(ratings, events)
    top = None if top is None else checked("top", top, number(1, 1000, whole=True))
    if events is not None:
        of_ratings = {"method": methods or options.get("method"), "network": network, "folds": folds}
        for name, value in (of_ratings | {"train_share": train_share, "report": report}).items():
            if value not in (None, ()):
                raise UsageError(f"{flag(name)} does not go with --events. Leave it out.")
        return evaluate_events(ratings, events, split, chosen_split, top or USUAL_TOP, options)
    sweeps = parse_sweeps(options | {"train_share": train_share})
    swept = [name for name, values in sweeps.items() if len(values) > 1]
    settings = Settings.pick(options | {name: values[0] for name, values in sweeps.items()})
    names = _method_names(
        methods or options.get("method"), with_baseline=top is None and bool({*swept} & {*TRUST_SETTINGS})
    )
    if top is not None:
        if report is not None or len(names or ()) > 1:
            raise UsageError("--top takes at most one --method, and no --report.")
        settings = replace(settings, method=names[0]) if names else settings
    input_options = InputOptions.pick(options)
    page = None if report is None else report_path(report)
    with engines.start(Resources.pick(options)) as engine:
        dataset = chosen_split.read(engine, ratings, input_options)
        dataset = replace(dataset, network=read_network(engine, network, input_options))
        whole = Run(Cache(engine), dataset, Plan(settings, list_length=top or LIST_LENGTH))
        chosen = [templates.methods()[name] for name in names] if names else None
        experiment = (ListExperiment if top else Experiment)(whole, chosen_split, chosen)
        results = experiment.results(sweeps, chosen_split.folds or 1)
        board = experiment.board(results, swept, has_folds=folds is not None)
        if page:
            write_report(page, experiment, results, board, sweeps)
        return board


def _method_names(methods: Sequence[str] | str | None, *, with_baseline: bool) -> list[str] | None:
    if not methods:
        return None
    names = [
        checked("method", name, method_name) for name in ([methods] if isinstance(methods, str) else methods)
    ]
    # Stricter trust means more fallbacks, so an error means little without the baseline's beside it.
    return list(dict.fromkeys([*names, templates.FALLBACK] if with_baseline else names))
