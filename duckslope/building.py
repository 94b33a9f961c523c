"""Builds a model file."""

import json
import logging
import os
import re
import time
from pathlib import Path
from typing import Any

from duckslope.attributes import load_attributes
from duckslope.blending import fit_blend
from duckslope.catalog import Template, model_relations
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.loading import load_network, load_ratings
from duckslope.model import Model
from duckslope.modelfile import replacing
from duckslope.planning import plan_model
from duckslope.progress import progress_bar
from duckslope.readers import Inputs, input_paths
from duckslope.rendering import identifier, quoted
from duckslope.settings import InputOptions, Resources, Settings, refuse_unknown
from duckslope.version import FORMAT_VERSION, __version__
from duckslope.workspace import Workspace

log = logging.getLogger("duckslope")


def build(
    ratings: Inputs,
    output: str | os.PathLike[str] | None = None,
    *,
    items: Inputs | None = None,
    force: bool = False,
    **options: Any,
) -> Model:
    """Builds a model file from ratings and returns it.

    `ratings` is a path, a table in memory, or a list of those; `items` has titles and attributes.
    `options` are those of `duckslope build`, with underscores: `method="blend"`, `min_trust=0.8`.
    """
    started = time.perf_counter()
    refuse_unknown(options, InputOptions, Settings, Resources)
    input_options, settings = InputOptions.pick(options), Settings.pick(options)
    resources = Resources.pick(options)
    path = _destination(ratings, [settings.network, items], output)
    with replacing(path, force=force) as draft, Engine(resources) as engine:
        engine.attach(draft, writable=True)
        workspace = Workspace(engine, settings=settings, options=input_options)
        loaded = load_ratings(workspace, ratings, input_options, "ratings", for_model=True)
        load_network(workspace, settings.network, input_options)
        load_attributes(workspace, items, input_options)
        _fill_model(workspace, loaded.file_names)
        info = {row["key"]: row["value"] for row in engine.rows("from model_info", "read model_info")}
        engine.detach()
    counts = {name: int(info[f"n_{name}"]) for name in ("ratings", "trusted", "users", "items")}
    log.info(
        f"Built {path} in {time.perf_counter() - started:.1f} s with {settings.method}: "
        f"{counts['ratings']:,} ratings ({counts['trusted']:,} trusted), {counts['users']:,} users, "
        f"{counts['items']:,} items, scale {info['scale_low']} to {info['scale_high']}."
    )
    if n_suspicious := int(info["n_suspicious"]):
        outcome = "Their ratings are left out" if settings.exclude_suspicious else "Their ratings still count"
        log.info(
            f"Users who look like fake reviewers: {n_suspicious:,}. {outcome}; "
            "`duckslope audit` gives the reasons."
        )
    return Model(path, resources)


def _destination(ratings: Inputs, companions: list[Inputs], output: str | os.PathLike[str] | None) -> Path:
    sources = input_paths(ratings)
    if output is None:
        if not sources:
            raise UsageError("Name the model file: build(ratings, 'shop.duckdb').")
        output = Path(re.sub(r"\.(gz|zip)$", "", sources[0].name)).stem + ".duckdb"
    path = Path(output)
    sources += [path for inputs in companions for path in input_paths(inputs)]
    if path.exists() and any(source.exists() and source.samefile(path) for source in sources):
        raise DuckslopeError(f"{path} is both the input and the output. Choose another -o.")
    return path


def _fill_model(workspace: Workspace, sources: list[str]) -> None:
    plan_model(workspace)
    if workspace.variables["settings"].method == "blend":
        fit_blend(workspace)
    workspace.update(
        facts={
            "format_version": FORMAT_VERSION,
            "duckslope_version": __version__,
            **workspace.variables["settings"].facts(),
            "input_options": json.dumps(workspace.variables["options"].chosen(), ensure_ascii=False),
            "blend_weights": "fitted" if workspace.variables.get("is_blend_fitted") else "default",
            "title_column": workspace.variables.get("title"),
            "sources": json.dumps(sources, ensure_ascii=False),
        },
    )
    # An optional relation exists only if another one reads it.
    required = [name for name, template in model_relations().items() if not template.optional]
    with progress_bar("model", len(required)) as advance:
        for name in required:
            workspace.require(name)
            advance(1)
    relations = {
        name: t for name, t in model_relations().items() if workspace.has(name) or name == "_relations"
    }
    workspace.fill("_relations", "_relations", relations=sorted(relations))
    attributes = dict.fromkeys(workspace.variables.get("attributes", []), "A column of --items.")
    comments = ";".join(
        statement
        for name, template in relations.items()
        for statement in _comments(template, attributes if name in ("items", "_item_attributes") else {})
    )
    workspace.engine.execute(f"begin; {comments}; commit", "describe the model")


def _comments(template: Template, more_columns: dict[str, str]) -> list[str]:
    return [
        f"comment on {template.materialized} {template.name} is {quoted(template.summary)}",
        *(
            f"comment on column {template.name}.{identifier(column)} is {quoted(text)}"
            for column, text in (template.columns | more_columns).items()
        ),
    ]
