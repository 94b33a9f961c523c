"""Decides what to measure for a request, and which settings the results speak for."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace

from duckslope.graph.costs import AFFORDABLE_WORK, TEST_SHARE, is_affordable, method_work
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.graph.templates import methods
from duckslope.jobs.evaluate.experiment import Experiment
from duckslope.jobs.evaluate.request import Request
from duckslope.jobs.evaluate.results import Errors, ListQuality, Results, Row
from duckslope.jobs.evaluate.splits import NEW_ITEMS, NothingToJudgeError, Split, has_times
from duckslope.settings import Settings

log = logging.getLogger("duckslope")

SAMPLE_WORK = AFFORDABLE_WORK / 8
TRUST_MODES = {"trust": ["weight", "off", "scale"]}


@dataclass
class Findings:
    """All that was measured. A part is empty if it was not asked for, or if nothing could judge it."""

    settings: Settings
    errors: Errors | None = None
    # The same with the default method on some of the users, where it is too slow for all.
    sampled_errors: Errors | None = None
    # One for each holdout, and the one among them that the advice follows.
    lists: list[ListQuality] = field(default_factory=list)
    deciding_lists: ListQuality | None = None
    by_trust: list[Results] = field(default_factory=list)
    # Why lists, or predictions, could not be judged.
    gaps: list[str] = field(default_factory=list)
    # What gave `errors`, for further questions.
    experiment: Experiment | None = None

    def adopt(self, changes: Row) -> None:
        self.settings = replace(self.settings, **changes)


class Study:
    def __init__(self, request: Request, whole: Run) -> None:
        self._request, self._whole = request, whole
        self._asked = Experiment(whole, request.split.holdout(whole, request.reading), request.split.seed)
        if request.is_about_lists and request.methods:
            self._asked = self._asked.under(method=request.methods[0])

    def measure(self) -> Results:
        """What the request itself asks for."""
        request = self._request
        if not request.is_about_lists:
            return self._asked.errors(request.measured_methods, request.sweeps)
        return self._asked.lists(request.sweeps, by_prediction=self._ranks_by_prediction_too())

    def conclude(self, results: Results) -> Findings:
        """Measures what else the advice needs."""
        request, found = self._request, Findings(self._asked.whole.plan.settings)
        if isinstance(results, Errors):
            self._choose_method(found, self._asked, results)
            if not request.methods or "report" in request.given:
                self._judge_lists(found, None)
        elif isinstance(results, ListQuality):
            self._judge_lists(found, results)
            if request.is_open and self._whole.dataset.ratings:
                with suppress(NothingToJudgeError):
                    of_ratings = self._on(self._whole.on(events=None), None)
                    self._choose_method(found, of_ratings, of_ratings.errors(None, {}))
        if request.is_open and "trust" not in request.given:
            self._choose_trust(found)
        if self._whole.dataset.catalog and request.split.kind != NEW_ITEMS and found.lists:
            with suppress(NothingToJudgeError):
                found.lists.append(
                    self._on(self._asked.under(**vars(found.settings)).whole, NEW_ITEMS).lists({})
                )
        return found

    def _on(self, whole: Run, kind: str | None) -> Experiment:
        split = Split(kind, seed=self._request.split.seed)
        return replace(self._asked, whole=whole, holdout=split.holdout(whole, self._request.reading))

    def _ranks_by_prediction_too(self) -> bool:
        request = self._request
        if request.has_events or "top" not in request.given or "rank_by" in request.swept:
            return False
        if request.methods or request.settings.rank_by == "prediction":
            return True
        method = methods()[request.settings.method]
        if is_affordable(self._asked.first_fold().plan.sizes, method, every_pair=True):
            return True
        log.warning("Left out as too slow on this data: the ranker `prediction`. Ask for it with --method.")
        return False

    def _choose_method(self, found: Findings, experiment: Experiment, errors: Errors) -> None:
        found.experiment, found.errors = experiment, errors
        if not self._request.methods and Settings.method not in errors.methods:
            usual = errors.reference
            sweeps = {name: [usual.get(name, values[0])] for name, values in errors.sweeps.items()}
            errors = found.sampled_errors = _on_a_sample(experiment).errors([Settings.method], sweeps, errors)
        found.adopt(errors.settings_of(errors.advised()))

    def _judge_lists(self, found: Findings, asked: ListQuality | None) -> None:
        experiment = self._asked.under(**vars(found.settings))
        shares = self._request.sweeps.get("train_share")
        sweeps = asked.sweeps if asked else {"train_share": [max(shares)]} if shares else {}
        try:
            found.lists.append(asked or experiment.lists(sweeps))
        except NothingToJudgeError as error:
            found.gaps.append(str(error))
            return
        split = self._request.split
        if split.test is None and split.kind is None and not self._request.has_events:
            with suppress(NothingToJudgeError):
                if has_times(self._whole):
                    found.lists.append(self._on(experiment.whole, "time").lists(sweeps))
        # A model is asked about the future, so the time split decides, unless it has too few users.
        for lists in found.lists:
            verdicts = {row["verdict"] for row in lists.contenders()}
            if verdicts - {"unsure"} or (verdicts and not found.deciding_lists):
                found.deciding_lists = lists
        if found.deciding_lists:
            found.adopt(found.deciding_lists.settings_of(found.deciding_lists.advised()))

    def _choose_trust(self, found: Findings) -> None:
        if not (found.experiment and found.errors and highest_ratio(found.experiment) is not None):
            return
        sweeps, lost = {**self._request.sweeps, **TRUST_MODES}, set()
        if deciding := found.deciding_lists:
            lists = replace(self._asked, holdout=deciding.holdout).under(**vars(found.settings)).lists(sweeps)
            found.by_trust.append(lists)
            lost = {row["trust"] for row in lists.contenders() if row["verdict"] == "worse"}
        # The reference method needs no fit, so the advised one is asked only if a change is in sight.
        errors = found.experiment.errors([found.errors.reference["method"]], sweeps)
        if _winning_trust(errors, lost) and found.settings.method in {*found.errors.methods} - {
            *errors.methods
        }:
            errors = found.experiment.errors([found.settings.method], sweeps)
        found.by_trust.append(errors)
        found.adopt(_winning_trust(errors, lost))


def highest_ratio(experiment: Experiment) -> float | None:
    ratio: float | None = experiment.first_fold().rows("highest_ratio")[0]["trust_ratio"]
    return ratio


def _winning_trust(errors: Errors, lost: set[str]) -> Row:
    """The mode that predicts better than the default, unless it has `lost` on the lists."""
    winners = (row for row in errors.contenders() if row["verdict"] == "better" and row["trust"] not in lost)
    return next(({"trust": row["trust"]} for row in winners), {})


def _on_a_sample(experiment: Experiment) -> Experiment:
    """The same with as many test users as the default method scores in a few seconds, and at least one."""
    run, folds = experiment.first_fold(), experiment.holdout.folds
    share = SAMPLE_WORK / len(folds) / method_work(run.plan.sizes, methods()[Settings.method], TEST_SHARE)
    samples = (select("sampled_users", rows=fold.wanted, share=share, seed=experiment.seed) for fold in folds)
    folds = [
        replace(fold, wanted=run.engine.store(sample, "sample the users"))
        for fold, sample in zip(folds, samples, strict=True)
    ]
    return replace(experiment, holdout=experiment.holdout._replace(folds=folds))
