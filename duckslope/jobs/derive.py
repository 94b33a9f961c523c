"""The one path from a dataset to a model file, which build, update and forget share."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph import planning
from duckslope.graph.contents import inputs_of, relations_of, with_list_sizes
from duckslope.graph.costs import check_model
from duckslope.graph.dataset import Dataset
from duckslope.graph.fitting import fitted
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.graph.templates import methods, model_relations
from duckslope.inputs import check_event_types
from duckslope.jobs.catalog import check_catalog
from duckslope.progress import progress_bar
from duckslope.settings import Settings
from duckslope.store.additions import Additions
from duckslope.store.manifest import write_manifest
from duckslope.version import FORMAT_VERSION, __version__

log = logging.getLogger("duckslope")


def derive(
    engine: Engine,
    dataset: Dataset,
    settings: Settings,
    path: Path,
    *,
    additions: Additions | None = None,
    learnt: Mapping[str, str] | None = None,
    needs_likings: bool = False,
) -> dict[str, str]:
    """Writes a new file, and returns its model_info. It uses up the dataset's ratings and events."""
    check_dataset(engine, dataset, settings)
    engine.create_file(path, "model")
    if additions:
        additions.copy_objects(path)
    engine.execute("create schema if not exists model.internal; use model.main", "start the model")
    run = Run(Cache(engine, in_model=True), dataset, Plan(settings), learnt or {})
    for name, table in dataset.tables.items():
        run.table(name)
        engine.drop(table)
    names = relations_of(run, inputs_of(run))
    if additions:
        additions.check_names(names)
    if dataset.catalog:
        check_catalog(run, dataset.catalog)
    if dataset.verdicts:
        _report_verdicts(run)
    run = with_list_sizes(planning.for_model(run) if dataset.ratings else run)
    check_model(run, path.parent)
    _check_likings(run, needed=needs_likings)
    _fill(run if learnt or not dataset.ratings else fitted(run, methods()[settings.method]), names)
    if additions:
        additions.restore_columns()
    made = [found for name, found in model_relations().items() if name in run.cache.computed]
    write_manifest(engine, made, dataset.catalog)
    if additions:
        additions.restore_the_rest()
    info = {row["key"]: row["value"] for row in engine.rows("from model_info", "read model_info")}
    engine.execute("checkpoint model; use memory.main; detach model", "finish writing the model")
    return info


def check_dataset(engine: Engine, dataset: Dataset, settings: Settings) -> None:
    if dataset.events:
        check_event_types(engine, dataset.events, dataset.options)
    about_ratings = {
        "--network": dataset.network,
        "--verdicts": dataset.verdicts,
        "--rank-by prediction": settings.rank_by == "prediction",
    }
    for option, is_given in about_ratings.items():
        if is_given and not dataset.ratings:
            raise UsageError(f"{option} needs ratings, and there are only events. Leave it out.")


def _fill(run: Run, required: list[str]) -> None:
    run = run.on(facts=_facts(run))
    with progress_bar("model", len(required)) as advance:
        for name in required:
            run.table(name)
            advance(1)


def _facts(run: Run) -> dict[str, str | None]:
    dataset = run.dataset
    learnable = (name for method in methods().values() for name in method.learns)
    learnable = (name for name in learnable if methods().keys().isdisjoint(model_relations()[name].needs))
    return {
        "format_version": str(FORMAT_VERSION),
        "duckslope_version": __version__,
        **run.plan.settings.facts(),
        **dataset.rules.facts(),
        "network": dataset.network.source if dataset.network else None,
        "input_options": json.dumps(dataset.options.chosen(), ensure_ascii=False),
        **{name: "fitted" if name in run.learnt else "default" for name in learnable},
        "title_column": dataset.title,
        "sources": json.dumps(dataset.sources, ensure_ascii=False),
    }


def _report_verdicts(run: Run) -> None:
    n_stated, n_known = (run.engine.count(run.table(name)) for name in ("stated_verdicts", "verdicts"))
    waiting = f" {n_stated - n_known:,} more are on unknown ids, and wait for those users."
    log.info(f"Your verdicts hold for {n_known:,} users.{waiting * (n_known < n_stated)}")


def _check_likings(run: Run, *, needed: bool) -> None:
    has_ratings = bool(run.dataset.ratings)
    if has_ratings and run.engine.value(
        f"select is_counts from {run.table('liking_ramp')}", "judge the ratings"
    ):
        log.warning(
            "Most ratings are at the bottom of the scale and few near its top, as quantities are. "
            "So the lists count every rating above 0 as a liking. If they are orders or plays, "
            "give the file with --events instead."
        )
    elif not run.engine.count(run.table("likings")):
        cause = "No trusted rating is above the lowest quarter of the scale, so nobody likes anything"
        fix = "Check --scale, --rating-column and the trust settings"
        if not has_ratings:
            cause = "Every event has no user, was returned or counts for nothing, so nobody likes anything"
            fix = "Check --user-column, --quantity-column and --event-weights"
        if needed:
            raise DuckslopeError(f"{cause}. {fix}.")
        # A user must be forgotten, or a rating deleted, whatever that leaves.
        log.warning(f"{cause}, and the lists are in no useful order.")


def report(verb: str, path: Path, seconds: float, info: Mapping[str, str]) -> None:
    counts = [f"{int(info[key]):,} {key[2:]}" for key in ("n_events", "n_users", "n_items") if key in info]
    method = ""
    if "n_trusted" in info:
        method = f" with {info['method']}"
        ratings = f"{int(info['n_ratings']):,} ratings ({int(info['n_trusted']):,} trusted)"
        counts = [ratings, *counts, f"scale {info['scale_low']} to {info['scale_high']}"]
    log.info(f"{verb} {path} in {seconds:.1f} s{method}: {', '.join(counts)}.")
    if n_suspicious := int(info["n_suspicious"]):
        outcome = "lists or predictions" if info["exclude_suspicious"] == "true" else "lists"
        log.info(
            f"Users who look like fake reviewers: {n_suspicious:,}. They shape nobody else's {outcome}; "
            "`duckslope audit` gives the reasons."
        )
