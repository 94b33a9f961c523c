"""The report's charts, as SVG whose labels stay text."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from duckslope.graph.templates import FALLBACK

Rows = Sequence[dict[str, Any]]

# Told apart with any colour vision, and by marker without colour.
_STYLES = [("#0072b2", "o"), ("#d55e00", "s"), ("#009e73", "^")]
_GREY = "#777777"
_TITLES = {"rmse": "RMSE (lower is better)", "mae": "MAE (lower is better)", "coverage": "Coverage"}
_MAX_BARS = 20


def _svg(figure: Figure) -> str:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e6e6e6")
        axes.set_axisbelow(True)
    text = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(text, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return text.getvalue()[text.getvalue().index("<svg") :]


def leaderboard(rows: Rows, swept: Sequence[str]) -> str:
    rows = rows[:_MAX_BARS]
    figure = Figure(figsize=(10, 0.8 + 0.3 * len(rows)), layout="constrained")
    labels = [", ".join([row["method"], *(f"{name} {row[name]}" for name in swept)]) for row in rows]
    for axes, measure in zip(figure.subplots(1, 2, sharey=True), ["rmse", "mae"], strict=True):
        for label, row in zip(labels, rows, strict=True):
            color = _GREY if row["method"] == FALLBACK else _STYLES[0][0]
            axes.errorbar(row[measure], label, xerr=row.get(f"{measure}_sd"), fmt="o", color=color, capsize=3)
        axes.set(xlabel=_TITLES[measure], ylim=(len(rows) - 0.5, -0.5))
    return _svg(figure)


def _panels(rows: Rows, methods: Sequence[str], x: str, label: str, measures: Sequence[str]) -> Figure:
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    panels: Sequence[Axes] = figure.subplots(1, len(measures))
    for axes, measure in zip(panels, measures, strict=True):
        for index, method in enumerate(methods):
            points = sorted((row[x], row[measure]) for row in rows if row["method"] == method)
            color, marker = (_GREY, ".") if method == FALLBACK else _STYLES[index]
            style = "--" if method == FALLBACK else "-"
            axes.plot(*zip(*points, strict=True), style, color=color, marker=marker, label=method)
        axes.set(xlabel=label, ylabel=_TITLES[measure])
        if measure == "coverage":
            axes.set_ylim(0, 1.03)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False)
    return figure


def curves(rows: Rows, methods: Sequence[str], x: str, label: str, measures: Sequence[str]) -> str:
    return _svg(_panels(rows, methods, x, label, measures))


def activity(rows: Rows, methods: Sequence[str]) -> str:
    n_test = dict(sorted((row["activity"], row["n_test"]) for row in rows))
    placed = [row | {"band": list(n_test).index(row["activity"])} for row in rows]
    label = "The user's training ratings, from (test rows)"
    figure = _panels(placed, methods, "band", label, ["rmse", "coverage"])
    for axes in figure.axes:
        axes.set_xticks(range(len(n_test)), [f"{least}\n({count:,})" for least, count in n_test.items()])
    return _svg(figure)
