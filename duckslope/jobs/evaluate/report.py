"""An evaluation as one self-contained HTML page."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.templates import FALLBACK, methods
from duckslope.inputs import input_paths
from duckslope.inputs.sources import printable
from duckslope.jobs.evaluate.advice import Advice
from duckslope.jobs.evaluate.charts import SHARE_AXIS, Axis
from duckslope.jobs.evaluate.command import typed
from duckslope.jobs.evaluate.experiment import Experiment
from duckslope.jobs.evaluate.request import Request
from duckslope.jobs.evaluate.results import Errors, Results, Row
from duckslope.jobs.evaluate.study import Findings, highest_ratio
from duckslope.jobs.evaluate.wording import VERDICTS, name_of
from duckslope.version import __version__

log = logging.getLogger("duckslope")

THRESHOLDS = [0.0, 0.25, 0.5, 0.8, 1.0]
SHARES = [0.2, 0.4, 0.6, 0.8, 1.0]


class Curves(NamedTuple):
    """The rows of a few methods, along one setting or along the users' activity."""

    along: str
    methods: Sequence[str]
    rows: list[Row]

    @property
    def stops(self) -> list[Any]:
        return sorted({row[self.along] for row in self.rows})

    def label(self, stop: Any) -> str:
        if self.along == "activity":
            return f"{stop}+" if stop else "under 5"
        return f"{stop:.0%}" if self.along == "train_share" else typed(stop)


def report_path(given: str | os.PathLike[str]) -> Path:
    """Checks, before any work is done, that the report can be written."""
    path = Path(given)
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--report cannot be {str(path)!r}: give a name that ends in .html.")
    if not path.parent.is_dir() or path.is_dir():
        raise DuckslopeError(f"Could not write {path}. Give --report a file in an existing folder.")
    return path


def write_report(path: Path, request: Request, advice: Advice, found: Findings) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("page")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(axis_over=_axis_over, name_of=name_of, is_rival=_is_rival)
    environment.globals.update(verdicts=VERDICTS, methods=methods(), shares=SHARE_AXIS)
    inputs = [*input_paths(request.ratings), *input_paths(request.given.get("events"))]
    page = environment.get_template("report.html").render(
        version=__version__,
        sources=[source.name for source in inputs],
        seed=request.split.seed if request.split.test is None else None,
        advice=advice,
        found=found,
        list_rows=[row for lists in found.lists for row in lists.rows()],
        curves=_curves(found.experiment, found.errors, found) if found.experiment and found.errors else {},
    )
    try:
        path.write_text(printable(page), encoding="utf-8")
    except OSError as error:
        raise DuckslopeError(
            f"Could not write {path}: {error.strerror}. Give --report another place."
        ) from error
    log.info(f"Wrote {path}.")


def _curves(experiment: Experiment, errors: Errors, found: Findings) -> dict[str, Curves]:
    """They follow the advised method, its rival and the baseline, under the advised settings."""
    experiment = experiment.under(**vars(found.settings))
    followed = [errors.advised()["method"], errors.reference["method"]]
    names = [*dict.fromkeys(name for name in followed if name != FALLBACK), FALLBACK]
    first_fold = replace(experiment, holdout=experiment.holdout._replace(folds=experiment.holdout.folds[:1]))
    by_size = first_fold.errors(names, {"train_share": SHARES})
    by_activity = by_size.rows(lambda _: {"method": FALLBACK}, by_activity=True)
    curves = {
        "size": Curves("train_share", names, by_size.rows(lambda _: {"train_share": 1.0})),
        "activity": Curves("activity", names, [row for row in by_activity if row["train_share"] == 1]),
    }
    thresholds = [ratio for ratio in THRESHOLDS if ratio <= (highest_ratio(experiment) or 0)]
    if len(thresholds) > 1:
        by_trust = experiment.errors(names, {"min_trust": thresholds})
        rows = by_trust.rows(lambda _: {"min_trust": 0.0})
        curves["trust"] = Curves("min_trust", names, [row | {"loss": -row["gain"]} for row in rows])
    return curves


def _axis_over(rows: Sequence[Row], measure: str, *others: float) -> Axis:
    """An axis that holds these rows with their margins."""
    ends = (row[measure] + sign * (row["margin"] or 0) for row in rows for sign in (-1, 1))
    return Axis.over([*ends, *others])


def _is_rival(results: Results, row: Row, rival: Row | None) -> bool:
    return (rival or results.rival_of(row)).items() <= row.items()
