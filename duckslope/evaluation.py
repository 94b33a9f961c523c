"""Measures methods on ratings that they have not seen."""

import logging
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from duckslope import catalog
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.loading import load_ratings
from duckslope.planning import plan_batch
from duckslope.readers import Inputs
from duckslope.settings import InputOptions, Resources, Settings, checked, method_name, number, refuse_unknown
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    import pyarrow as pa

log = logging.getLogger("duckslope")


def evaluate(
    ratings: Inputs,
    methods: Sequence[str] | None = None,
    *,
    test: Inputs | None = None,
    folds: int | None = None,
    seed: int = 0,
    **options: Any,
) -> "pa.Table":
    """A row of errors for each method, on a random fifth of the ratings, on `test`, or over `folds`."""
    refuse_unknown(options, InputOptions, Settings, Resources)
    if test is not None and folds is not None:
        raise UsageError("Give --test or --folds, not both.")
    folds = None if folds is None else checked("folds", folds, number(2, 100, whole=True))
    seed = checked("seed", seed, number(0, 2**32, whole=True))
    names = [checked("method", name, method_name) for name in dict.fromkeys(methods or catalog.methods())]
    input_options, settings = InputOptions.pick(options), Settings.pick(options)
    with Engine(Resources.pick(options)) as engine:
        workspace = Workspace(engine, settings=settings, options=input_options)
        splits = (
            _given_split(workspace, ratings, test)
            if test is not None
            else _folds(workspace, ratings, folds, seed)
        )
        errors = [row for _ in splits for row in _score(workspace, names)]
        workspace.store("fold_errors", errors)
        return workspace.arrow("leaderboard")


def _given_split(workspace: Workspace, train: Inputs, test: Inputs) -> Iterator[None]:
    options = workspace.variables["options"]
    trained = load_ratings(workspace, train, options, "ratings")
    tested = load_ratings(workspace, test, options, "test_ratings")
    workspace.fill(
        "wanted",
        "unseen_rows",
        user_type=trained.user_type if trained.user_type == tested.user_type else "varchar",
        item_type=trained.item_type if trained.item_type == tested.item_type else "varchar",
    )
    if not workspace.count("wanted"):
        raise DuckslopeError(
            "Every test pair is also in the training ratings. Leave out --test to split one file."
        )
    if n_seen := workspace.count("test_ratings") - workspace.count("wanted"):
        log.warning(f"Test rows not scored, since their pair is in the training ratings: {n_seen:,}.")
    yield


def _folds(workspace: Workspace, ratings: Inputs, folds: int | None, seed: int) -> Iterator[None]:
    load_ratings(workspace, ratings, workspace.variables["options"], "all_ratings")
    n_ratings = workspace.count("all_ratings")
    if n_ratings < (folds or 2):
        raise DuckslopeError(f"Too few ratings to split: {n_ratings}. Give at least {folds or 2}.")
    workspace.fill("folds", "folded_ratings", n_folds=folds or 5, seed=seed)
    for fold in range(folds or 1):
        workspace.fill("ratings", "fold_rows", fold=fold, held_out=False)
        workspace.fill("wanted", "fold_rows", fold=fold, held_out=True)
        yield


def _score(workspace: Workspace, names: list[str]) -> Iterator[dict[str, Any]]:
    plan_batch(workspace, names)
    for name in names:
        started = time.perf_counter()
        errors = workspace.rows(f"errors_{name}")[0]
        yield {"method": name, **errors, "seconds": time.perf_counter() - started}
