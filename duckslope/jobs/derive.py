"""The one path from a dataset to a model file, which build, update and forget share."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph import planning
from duckslope.graph.costs import check_model
from duckslope.graph.dataset import Catalog, Dataset
from duckslope.graph.fitting import fitted
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.graph.templates import methods, model_relations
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
    """Writes a new file, and returns its model_info. It uses up the dataset's table of ratings."""
    engine.create_file(path, "model")
    if additions:
        additions.copy_objects(path)
    engine.execute("create schema if not exists model.internal; use model.main", "start the model")
    run = Run(Cache(engine, in_model=True), dataset, Plan(settings), learnt or {})
    run.table("ratings")
    engine.drop(dataset.ratings)
    if dataset.catalog:
        _check_catalog(run, dataset.catalog)
    run = planning.for_model(run)
    check_model(run, path.parent)
    _check_likings(run, needed=needs_likings)
    _fill(run if learnt else fitted(run, methods()[settings.method]))
    if additions:
        additions.restore_columns()
    made = [found for name, found in model_relations().items() if name in run.cache.computed]
    write_manifest(engine, made, dataset.catalog)
    if additions:
        additions.restore_the_rest()
    info = {row["key"]: row["value"] for row in engine.rows("from model_info", "read model_info")}
    engine.execute("checkpoint model; use memory.main; detach model", "finish writing the model")
    return info


def _fill(run: Run) -> None:
    method = methods()[run.plan.settings.method]
    has = {method.name, *method.signals}
    # An optional relation exists only if another one reads it.
    required = [
        name
        for name, found in model_relations().items()
        if not found.optional and has.issuperset(found.needs)
    ]
    run = run.on(facts=_facts(run))
    with progress_bar("model", len(required)) as advance:
        for name in required:
            run.table(name)
            advance(1)


def _facts(run: Run) -> dict[str, str | None]:
    dataset = run.dataset
    learnable = (name for method in methods().values() for name in method.learns)
    learnable = (name for name in learnable if not model_relations()[name].needs)
    return {
        "format_version": str(FORMAT_VERSION),
        "duckslope_version": __version__,
        **run.plan.settings.facts(),
        "network": dataset.network.source if dataset.network else None,
        "input_options": json.dumps(dataset.options.chosen(), ensure_ascii=False),
        **{name: "fitted" if name in run.learnt else "default" for name in learnable},
        "title_column": dataset.title,
        "sources": json.dumps(dataset.sources, ensure_ascii=False),
    }


def _check_catalog(run: Run, catalog: Catalog) -> None:
    (matches,) = run.rows("attribute_matches")
    if catalog.source is None:
        return
    if not matches["n_described"]:
        raise DuckslopeError(
            f"No id in {catalog.source} is among the rated items, such as {matches['example']!r}. "
            "Give --items a file with the same ids as the ratings."
        )
    log.info(f"{catalog.source} describes {matches['n_described']:,} of {matches['n_items']:,} rated items.")


def _check_likings(run: Run, *, needed: bool) -> None:
    if run.engine.value(f"select is_counts from {run.table('liking_ramp')}", "judge the ratings"):
        log.warning(
            "Most ratings are at the bottom of the scale and few near its top, as quantities are. "
            "So the lists count every rating above 0 as a liking."
        )
    elif not run.engine.count(run.table("likings")):
        cause = "No trusted rating is above the lowest quarter of the scale, so nobody likes anything"
        if needed:
            raise DuckslopeError(f"{cause}. Check --scale, --rating-column and the trust settings.")
        # A user must be forgotten, or a rating deleted, whatever that leaves.
        log.warning(f"{cause}, and the lists are in no useful order.")


def report(verb: str, path: Path, seconds: float, info: Mapping[str, str]) -> None:
    counts = {name: int(info[f"n_{name}"]) for name in ("ratings", "trusted", "users", "items")}
    log.info(
        f"{verb} {path} in {seconds:.1f} s with {info['method']}: "
        f"{counts['ratings']:,} ratings ({counts['trusted']:,} trusted), {counts['users']:,} users, "
        f"{counts['items']:,} items, scale {info['scale_low']} to {info['scale_high']}."
    )
    if n_suspicious := int(info["n_suspicious"]):
        outcome = "are left out" if info["exclude_suspicious"] == "true" else "still count"
        log.info(
            f"Users who look like fake reviewers: {n_suspicious:,}. Their ratings {outcome}; "
            "`duckslope audit` gives the reasons."
        )
