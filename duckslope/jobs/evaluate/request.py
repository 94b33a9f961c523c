"""What an evaluation is asked for, checked before any file is read."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from duckslope.engines import Engine
from duckslope.errors import UsageError
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.graph.templates import FALLBACK
from duckslope.inputs import Inputs, read_catalog, read_network, read_verdicts, with_query
from duckslope.jobs.catalog import check_catalog, with_catalog
from duckslope.jobs.datasets import read_dataset, require_inputs
from duckslope.jobs.derive import check_dataset
from duckslope.jobs.evaluate.splits import NEW_ITEMS, Split
from duckslope.jobs.evaluate.sweeps import LIST_SETTINGS, TRUST_SETTINGS, Sweeps, parse_sweeps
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

USUAL_TOP = 10
# The inputs that `build` takes by the same names, besides the ratings.
INPUTS = ("events", "items", "verdicts", "network", "query", "events_query")
_OWN_OPTIONS = ("test", "folds", "split", "seed", "train_share", "top", "report")


@dataclass(frozen=True)
class Request:
    ratings: Inputs | None
    # All that was given besides, by name.
    given: Mapping[str, Any]
    methods: Sequence[str]
    split: Split
    sweeps: Sweeps
    # With the first value of each sweep.
    settings: Settings
    reading: InputOptions
    resources: Resources
    top: int

    @classmethod
    def of(
        cls, ratings: Inputs | None, methods: Sequence[str] | str | None, options: Mapping[str, Any]
    ) -> Request:
        rest = {name: value for name, value in options.items() if name not in (*INPUTS, *_OWN_OPTIONS)}
        refuse_unknown(rest, InputOptions, Settings, Resources)
        given = {name: value for name, value in options.items() if value is not None}
        methods = methods or given.pop("method", None) or ()
        methods = [methods] if isinstance(methods, str) else methods
        names = list(dict.fromkeys(checked("method", name, method_name) for name in methods))
        sweeps = parse_sweeps(given)
        request = cls(
            ratings,
            given,
            names,
            Split(given.get("split"), given.get("test"), given.get("folds"), given.get("seed", 0)),
            sweeps,
            Settings.pick(given | {name: values[0] for name, values in sweeps.items()}),
            InputOptions.pick(given),
            Resources.pick(given),
            checked("top", given.get("top", USUAL_TOP), number(1, 1000, whole=True)),
        )
        request._check()
        return request

    def _check(self) -> None:
        require_inputs(self._inputs("ratings"), self._inputs("events"))
        if self.has_events:
            for name in [*["method"] * bool(self.methods), *self.given.keys() & {"folds", "train_share"}]:
                raise UsageError(f"{flag(name)} does not go with --events. Leave it out.")
            if "prediction" in self.sweeps.get("rank_by", ()):
                raise UsageError("--rank-by prediction is measured on ratings. Leave out --events.")
        elif self.is_about_lists and len(self.methods) > 1:
            raise UsageError("Lists are measured with at most one --method.")

    @property
    def has_events(self) -> bool:
        return self._inputs("events") is not None

    @property
    def swept(self) -> set[str]:
        return {name for name, values in self.sweeps.items() if len(values) > 1}

    @property
    def is_about_lists(self) -> bool:
        """Whether its rows are those of lists, and not of predictions."""
        is_asked = "top" in self.given or self.split.kind == NEW_ITEMS
        return self.has_events or is_asked or bool(self.swept & {*LIST_SETTINGS})

    @property
    def is_open(self) -> bool:
        """Whether it leaves open what to compare."""
        return not (self.methods or self.swept or "top" in self.given or self.split.kind == NEW_ITEMS)

    @property
    def measured_methods(self) -> list[str]:
        # Stricter trust means more fallbacks, so an error means little without the baseline's beside it.
        needs_baseline = bool(self.methods and self.swept & {*TRUST_SETTINGS})
        return list(dict.fromkeys([*self.methods, *[FALLBACK] * needs_baseline]))

    def read(self, engine: Engine) -> Run:
        dataset = replace(
            read_dataset(engine, self._inputs("ratings"), self._inputs("events"), self.reading),
            network=read_network(engine, self.given.get("network"), self.reading),
            verdicts=read_verdicts(engine, self.given.get("verdicts"), self.reading),
            catalog=read_catalog(engine, self.given.get("items"), self.reading),
        )
        dataset = with_catalog(engine, dataset)
        check_dataset(engine, dataset, self.settings)
        if dataset.catalog:
            check_catalog(Run(Cache(engine), dataset, Plan(self.settings)), dataset.catalog)
        return Run(Cache(engine), dataset, Plan(self.settings, list_length=self.top))

    def _inputs(self, kind: str) -> Inputs | None:
        if kind == "ratings":
            return with_query(self.ratings, self.given.get("query"))
        return with_query(self.given.get("events"), self.given.get("events_query"))


def is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)
