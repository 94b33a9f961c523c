"""What an experiment has measured, and which of its differences are beyond the noise."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Self

lazy import pyarrow as pa

from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.jobs.evaluate.splits import Holdout
from duckslope.jobs.evaluate.sweeps import Sweeps
from duckslope.settings import Settings

Row = dict[str, Any]


class Results:
    """A trial is a method or a ranker under one combination of the swept settings. Its labels name it."""

    measure: ClassVar[str]
    _BOARD: ClassVar[str]

    def __init__(self, whole: Run, holdout: Holdout, sweeps: Sweeps, subjects: Sequence[str]) -> None:
        self.holdout, self.sweeps, self._whole = holdout, sweeps, whole
        self.swept = [name for name, values in sweeps.items() if len(values) > 1]
        self.labels = [*subjects, *self.swept]
        self._trials: dict[tuple[Any, ...], int] = {}
        self._sums: list[Row] = []
        self._scores: str | None = None

    def add(self, labels: Row, sums: Sequence[Row], per_user: str) -> None:
        """One fold of one trial: its `sums`, and the table of each user's part in them."""
        trial = self._trials.setdefault(self._key(labels), len(self._trials))
        self._sums += [labels | row for row in sums]
        scores = select("user_scores", rows=per_user, measure=self.measure, trial=trial)
        if self._scores:
            self._whole.engine.execute(f"insert into {self._scores}\n{scores}", "keep the scores")
        else:
            self._scores = self._whole.engine.store(scores, "keep the scores")

    def copy(self) -> Self:
        """One to add further trials to. They are compared on the users whom both have."""
        other = copy(self)
        other._trials, other._sums = {**self._trials}, [*self._sums]
        return other

    def table(self) -> pa.Table:
        """A row for each trial, the best first, with its gain over its usual rival."""
        board, rows = self._board(), self.rows()
        for name in ("gain", "margin"):
            board = board.append_column(name, pa.array([row[name] for row in rows], pa.float64()))
        return board

    def rows(self, rival_of: Callable[[Row], Row] | None = None, *, by_activity: bool = False) -> list[Row]:
        """The same with each verdict. `rival_of` gives the labels in which a row's rival differs from it."""
        rows, rival_of = self._board(by_activity=by_activity).to_pylist(), rival_of or self.rival_of
        rivals = {self._trial(row): self._trial(row | rival_of(row)) for row in rows}
        pairs = self._stored([{"trial": trial, "rival": rival} for trial, rival in rivals.items()])
        found = self._whole.rows(
            "paired_gains", scores=self._scores, pairs=pairs, measure=self.measure, by_activity=by_activity
        )
        gains = {(gain.pop("trial"), gain.pop("activity")): gain for gain in found}
        unpaired = {"gain": None, "margin": None, "verdict": "unsure"}
        return [row | gains.get((self._trial(row), row.get("activity", 0)), unpaired) for row in rows]

    def rival_of(self, row: Row) -> Row:
        raise NotImplementedError

    @property
    def reference(self) -> Row:
        """The labels of the trial that stays unless another beats it: the defaults, or else the first."""
        return {name: _usual(name, self.sweeps[name]) for name in self.swept}

    def contenders(self, rival: Row | None = None) -> list[Row]:
        """The trials that a build could follow, the best first, each against the `rival` or the reference."""
        reference = self.reference
        fixed = {name: value for name, value in reference.items() if name not in vars(Settings())}
        return [row for row in self.rows(lambda _: rival or reference) if fixed.items() <= row.items()]

    def advised(self) -> Row:
        """Of those that beat the reference and that the best does not beat, the one with fewest changes."""
        rows, reference = self.contenders(), self.reference
        winners = [row for row in rows if row["verdict"] == "better"]
        if not winners:
            return self.find(rows, reference)
        beaten = {self._key(row) for row in self.contenders(winners[0]) if row["verdict"] == "worse"}
        return min(
            (row for row in winners if self._key(row) not in beaten),
            key=lambda row: sum(row[name] != value for name, value in reference.items()),
        )

    def settings_of(self, row: Row) -> Row:
        return {name: row[name] for name in self.labels if name in vars(Settings())}

    def find(self, rows: Sequence[Row], labels: Row) -> Row:
        return next(row for row in rows if self._key(row) == self._key(labels))

    def _board(self, *, by_activity: bool = False) -> pa.Table:
        by, has_folds = [*self.labels, *["activity"] * by_activity], len(self.holdout.folds) > 1
        return self._whole.arrow(self._BOARD, results=self._stored(self._sums), by=by, has_folds=has_folds)

    def _stored(self, rows: list[Row]) -> str:
        return self._whole.engine.store("select unnest(?, recursive := true)", "add up the results", [rows])

    def _key(self, labels: Mapping[str, Any]) -> tuple[Any, ...]:
        return tuple(labels[name] for name in self.labels)

    def _trial(self, labels: Row) -> int:
        return self._trials[self._key(labels)]


class Errors(Results):
    """Of predictions. Each is held against the reference."""

    measure, _BOARD = "rmse", "leaderboard"

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(row["method"] for row in self._sums))

    @property
    def reference(self) -> Row:
        return {"method": _usual("method", self.methods, self._whole.plan.settings)} | super().reference

    def rival_of(self, row: Row) -> Row:
        return self.reference


class ListQuality(Results):
    """Of lists. Each is held against the plainest list that a shop could show instead."""

    measure, _BOARD = "ndcg", "list_board"

    @property
    def length(self) -> int:
        return self._whole.plan.list_length

    @property
    def reference(self) -> Row:
        ours = {"list": "recommendations", "ranker": "default"}
        return {name: ours[name] for name in self.labels if name in ours} | super().reference

    def rival_of(self, row: Row) -> Row:
        return {"ranker": "most_often" if row.get("list") == "buy_again" else self.holdout.rival}


def _usual(name: str, values: Sequence[Any], settings: Settings | None = None) -> Any:
    if name == "train_share":
        return max(values)
    usual = getattr(settings or Settings(), name)
    return usual if usual in values else values[0]
