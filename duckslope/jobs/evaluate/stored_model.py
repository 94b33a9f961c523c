"""Scores a built model against the ratings or events that came after it."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import fields, replace
from pathlib import Path

lazy import pyarrow as pa

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph import planning
from duckslope.graph.contents import with_list_sizes
from duckslope.graph.costs import check_time
from duckslope.graph.plan import LIST_LENGTH
from duckslope.graph.rendering import Node, select
from duckslope.graph.run import Cache, Run
from duckslope.graph.templates import FALLBACK, methods
from duckslope.inputs import check_event_types, input_paths, read_feedback
from duckslope.inputs.roles import NoRatingColumnError
from duckslope.jobs.evaluate.experiment import score_lists, score_method
from duckslope.jobs.evaluate.request import INPUTS, Request
from duckslope.jobs.evaluate.results import Errors, ListQuality
from duckslope.jobs.evaluate.splits import Holdout, NothingToJudgeError, Tested, unseen
from duckslope.jobs.evaluate.study import Findings
from duckslope.jobs.session import Session
from duckslope.settings import InputOptions, Settings, flag
from duckslope.store.modelfile import ModelFile, NotAModelError, open_model

log = logging.getLogger("duckslope")

# The same on every day, whatever that day's rows can judge.
_COLUMNS = {
    **dict.fromkeys(("list", "ranker", "method"), "string"),
    **dict.fromkeys(("ndcg", "precision", "recall", "hit_rate", "catalog_coverage"), "double"),
    **dict.fromkeys(("n_users", "n_test"), "int64"),
    **dict.fromkeys(("mae", "rmse", "coverage", "gain", "margin"), "double"),
}


def model_in(request: Request) -> Path | None:
    """The model that the request scores against a test file, if that is what it does."""
    paths = input_paths(request.ratings) if request.split.test is not None else []
    if len(paths) != 1 or not paths[0].is_file():
        return None
    with suppress(OSError), paths[0].open("rb") as file:
        if file.read(12)[8:] == b"DUCK":
            with suppress(NotAModelError), Engine(request.resources) as engine:
                return open_model(engine, paths[0], "model").path
    return None


@contextmanager
def stored_findings(path: Path, request: Request) -> Iterator[tuple[pa.Table, Findings]]:
    """The rows and the findings, which can be read while the model is open."""
    _check(path, request)
    with closing(Session(path, request.resources)) as session:
        tested, later = _read(session.file, request)
        run = _as_stored(session).planned(list_length=request.top)
        run = run.on(wanted=_new_rows(run, tested, later), options=session.file.input_options())
        if tested not in run.dataset.tables:
            # With no events of its own, a model cannot say which type of event is a purchase.
            run = replace(run, learnt={tested: str(run.dataset.wanted)})
        holdout, found = Holdout(tested, f"the later {tested}", [run.dataset]), Findings(run.plan.settings)
        if tested == "ratings":
            found.errors = _errors(run, holdout, request)
        lists = ListQuality(run, holdout, {}, ["list", "ranker"])
        try:
            score_lists(lists, with_list_sizes(run), {"fold": 0})
            found.lists, found.deciding_lists = [lists], lists if lists.contenders() else None
        except NothingToJudgeError as error:
            gap = f"No user of the model liked or bought anything in the later {tested}"
            if not found.errors:
                raise DuckslopeError(f"{gap}. Give --test a longer period, with the same ids.") from error
            found.gaps.append(f"{gap}, so its lists cannot be judged.")
        rows = [row for part in (*found.lists, found.errors) if part for row in part.rows()]
        yield pa.Table.from_pylist(rows, pa.schema(_COLUMNS.items())), found


def _check(path: Path, request: Request) -> None:
    of_training = (*INPUTS, "train_share", *(option.name for option in fields(Settings)))
    for name in (name for name in of_training if name in request.given):
        raise UsageError(
            f"{path} is a model, which is scored as it was built. Leave out {flag(name)}, "
            "or give the files that it was built from."
        )
    if request.top > LIST_LENGTH:
        raise UsageError(f"A model stores {LIST_LENGTH} items for each user. Give a --top of at most that.")


def _read(file: ModelFile, request: Request) -> tuple[Tested, pa.Table]:
    """The test file is read as an update would read it, by an engine that no model has sealed."""
    stored, test = file.input_options(), request.split.test
    options = InputOptions.pick(stored.for_later_files().chosen() | dict(request.given))
    with Engine(request.resources) as engine:
        if "ratings" in file.inputs and options.rating_column != "none":
            try:
                (ratings,) = read_feedback(engine, test, None, _of_ratings(options), stored).parts
                return "ratings", engine.arrow(f"from {ratings.table}", "read the test ratings")
            except NoRatingColumnError:
                if "events" not in file.inputs or options.rating_column:
                    raise
        (events,) = read_feedback(engine, None, test, options, stored).parts
        check_event_types(engine, events.table, stored)
        return "events", engine.arrow(f"from {events.table}", "read the test events")


def _of_ratings(options: InputOptions) -> InputOptions:
    return options.without("quantity_column", "basket_column", "event_column", "events_table")


def _new_rows(run: Run, tested: Tested, later: pa.Table) -> str:
    engine, stored = run.engine, run.dataset.tables.get(tested)
    with engine.lend(later) as lent:
        wanted = engine.store(f"from {lent}", "read the test rows")
    if stored and tested == "ratings":
        wanted = unseen(engine, stored, wanted)
    elif stored:
        wanted = engine.store(select("later_events", test=wanted, stored=stored), "read the test events")
        if n_known := len(later) - engine.count(wanted):
            log.warning(f"Test events not scored, since the model has them already: {n_known:,}.")
    if not engine.count(wanted):
        raise DuckslopeError(f"The model has all of these {tested} already. Evaluate it before the update.")
    return wanted


def _errors(run: Run, holdout: Holdout, request: Request) -> Errors:
    own = run.plan.settings.method
    names = list(dict.fromkeys([*(request.methods or [own]), FALLBACK]))
    for name in (name for name in names if name not in methods(own)):
        raise DuckslopeError(f"The model has no {name}. Build it with --method {name}.")
    chosen = [methods(own)[name] for name in names]
    run, work = planning.for_batch(run, chosen)
    check_time(run.engine, work)
    # Each is held against the baseline.
    errors = Errors(run.planned(settings=Settings(method=FALLBACK)), holdout, {}, ["method"])
    for method in chosen:
        score_method(errors, run, method, {"fold": 0})
    return errors


class _WithLists(Cache):
    def __init__(self, cache: Cache, lists: str) -> None:
        super().__init__(cache.engine, existing=cache.existing)
        self._lists = lists

    def table_of(self, node: Node) -> str:
        return self._lists if node.name == "recommendations" else super().table_of(node)


def _as_stored(session: Session) -> Run:
    """A file of an older format is derived again, but its users have been shown the lists that it holds."""
    run = session.whole
    if run.engine is session.engine:
        return run
    lists = session.engine.arrow(f"from {session.file.table('recommendations')}", "read the lists")
    with run.engine.lend(lists) as lent:
        return replace(run, cache=_WithLists(run.cache, run.engine.store(f"from {lent}", "read the lists")))
