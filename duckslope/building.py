"""Builds a model file."""

import json
import logging
import os
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from duckslope.catalog import Template, model_relations
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.loading import load_ratings
from duckslope.model import Model
from duckslope.modelfile import replacing
from duckslope.planning import plan_model
from duckslope.progress import progress_bar
from duckslope.readers import Inputs, input_paths
from duckslope.rendering import literal
from duckslope.settings import InputOptions, Resources, Settings, refuse_unknown
from duckslope.version import FORMAT_VERSION, __version__
from duckslope.workspace import Workspace

log = logging.getLogger("duckslope")


def build(
    ratings: Inputs, output: str | os.PathLike[str] | None = None, *, force: bool = False, **options: Any
) -> Model:
    """Builds a model file from ratings and returns it.

    `ratings` is a path, a table in memory, or a list of those. `options` are those of
    `duckslope build`, with underscores: `method="slope_one"`, `min_trust=0.8`, `threads=4`.
    """
    started = time.perf_counter()
    refuse_unknown(options, InputOptions, Settings, Resources)
    input_options, settings = InputOptions.pick(options), Settings.pick(options)
    resources = Resources.pick(options)
    path = _destination(ratings, output)
    with replacing(path, force=force) as draft, Engine(resources) as engine:
        engine.attach(draft, writable=True)
        workspace = Workspace(engine, settings=settings, options=input_options)
        loaded = load_ratings(workspace, ratings, input_options, "ratings", for_model=True)
        _fill_model(workspace, loaded.file_names)
        info = {row["key"]: row["value"] for row in engine.rows("from model_info", "read model_info")}
        engine.detach()
    counts = {name: int(info[f"n_{name}"]) for name in ("ratings", "trusted", "users", "items")}
    log.info(
        f"Built {path} in {time.perf_counter() - started:.1f} s with {settings.method}: "
        f"{counts['ratings']:,} ratings ({counts['trusted']:,} trusted), {counts['users']:,} users, "
        f"{counts['items']:,} items, scale {info['scale_low']} to {info['scale_high']}."
    )
    return Model(path, resources)


def _destination(ratings: Inputs, output: str | os.PathLike[str] | None) -> Path:
    sources = input_paths(ratings)
    if output is None:
        if not sources:
            raise UsageError("Name the model file: build(ratings, 'shop.duckdb').")
        output = Path(sources[0].name.removesuffix(".gz")).stem + ".duckdb"
    path = Path(output)
    if path.exists() and any(source.exists() and source.samefile(path) for source in sources):
        raise DuckslopeError(f"{path} is both the input and the output. Choose another -o.")
    return path


def _fill_model(workspace: Workspace, sources: list[str]) -> None:
    plan_model(workspace)
    stores_pairs = workspace.variables["shape"].stores_item_pairs
    relations = {name: t for name, t in model_relations().items() if stores_pairs or not t.optional}
    workspace.update(
        facts={
            "format_version": FORMAT_VERSION,
            "duckslope_version": __version__,
            **asdict(workspace.variables["settings"]),
            "input_options": json.dumps(workspace.variables["options"].chosen(), ensure_ascii=False),
            "sources": json.dumps(sources, ensure_ascii=False),
        },
        relations=sorted(relations),
    )
    with progress_bar("model", len(relations)) as advance:
        for name in relations:
            workspace.require(name)
            advance(1)
    comments = ";".join(statement for template in relations.values() for statement in _comments(template))
    workspace.engine.execute(f"begin; {comments}; commit", "describe the model")


def _comments(template: Template) -> list[str]:
    return [
        f"comment on {template.materialized} {template.name} is {literal(template.summary)}",
        *(
            f'comment on column {template.name}."{column}" is {literal(text)}'
            for column, text in template.columns.items()
        ),
    ]
