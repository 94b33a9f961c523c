"""An evaluation as one self-contained HTML page."""

import logging
import os
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jinja2
lazy import pyarrow as pa

from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.templates import FALLBACK, methods
from duckslope.jobs.evaluate.experiment import Experiment, Row
from duckslope.jobs.evaluate.sweeps import Sweeps
from duckslope.version import __version__
lazy from duckslope.jobs.evaluate import charts

log = logging.getLogger("duckslope")

THRESHOLDS = [0.0, 0.25, 0.5, 0.8, 1.0]
SHARES = [0.2, 0.4, 0.6, 0.8, 1.0]


def report_path(given: str | os.PathLike[str]) -> Path:
    """Checks, before any work is done, that the report can be written."""
    path = Path(given)
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--report cannot be {str(path)!r}: give a name that ends in .html.")
    if not path.parent.is_dir() or path.is_dir():
        raise DuckslopeError(f"Could not write {path}. Give --report a file in an existing folder.")
    if find_spec("matplotlib") is None:
        raise DuckslopeError(
            "--report needs matplotlib, from the `report` extra. Run: pip install matplotlib"
        )
    return path


def write_report(
    path: Path, experiment: Experiment, results: list[Row], board: pa.Table, sweeps: Sweeps
) -> None:
    rows = board.to_pylist()
    swept = [name for name in sweeps if name in board.column_names]
    # The curves hold every other setting at the winner's value, and follow the leading methods.
    best = {name: [rows[0].get(name, values[0])] for name, values in sweeps.items()}
    leaders = [*dict.fromkeys(row["method"] for row in rows if row["method"] != FALLBACK)][:3]
    order = [*leaders, FALLBACK]
    by_activity = [
        row
        for row in experiment.board(results, [*swept, "activity"]).to_pylist()
        if all(row[name] == rows[0][name] for name in swept) and row["method"] in order
    ]
    follower = replace(experiment, methods=[methods()[name] for name in order])

    def curve(name: str, values: list[float]) -> list[dict[str, Any]]:
        followed = follower.results(best | {name: values}, n_folds=1)
        points: list[dict[str, Any]] = follower.board(followed, [name]).to_pylist()
        return points

    dataset = experiment.whole.dataset
    with experiment.split.fold(experiment.whole.engine, dataset, 0) as fold:
        highest_ratio = replace(experiment.whole, dataset=fold).rows("highest_ratio")[0]["trust_ratio"]
    facts = experiment.whole.plan.settings.facts() | {"network": dataset.network and dataset.network.source}
    by_size = curve("train_share", SHARES)
    by_trust = (
        None if highest_ratio is None else curve("min_trust", [t for t in THRESHOLDS if t <= highest_ratio])
    )
    template = jinja2.Template(
        Path(__file__).with_suffix(".html").read_text(encoding="utf-8"), autoescape=True
    )
    page = template.render(
        version=__version__,
        sources=dataset.sources,
        split=experiment.split.description,
        settings={name: value for name, value in facts.items() if name not in (*swept, "method")},
        rows=rows,
        leaderboard=charts.leaderboard(rows, swept),
        by_trust=by_trust
        and charts.curves(by_trust, order, "min_trust", "--min-trust", ["rmse", "coverage"]),
        by_size=charts.curves(
            by_size, order, "train_share", "Share of the training ratings", ["rmse", "coverage"]
        ),
        by_activity=charts.activity(by_activity, order),
    )
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise DuckslopeError(
            f"Could not write {path}: {error.strerror}. Give --report another place."
        ) from error
    log.info(f"Wrote {path}.")
