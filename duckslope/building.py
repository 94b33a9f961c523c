"""Builds a model file."""

import logging
import os
import re
import shlex
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from duckslope.additions import Additions
from duckslope.assembly import assemble, report
from duckslope.attributes import load_attributes
from duckslope.blending import fit_blend
from duckslope.drafts import drafting
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError, UsageError
from duckslope.estimates import check_model
from duckslope.loading import load_network, load_ratings
from duckslope.model import Model
from duckslope.modelfile import NotAModelError, attach_model
from duckslope.planning import plan_model
from duckslope.readers import Inputs, input_paths
from duckslope.rendering import literal
from duckslope.settings import InputOptions, Resources, Settings, refuse_unknown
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
    with drafting(path, resources) as draft, Engine(draft.resources) as engine:
        if path.exists() and not force:
            _check_replaceable(engine, path)
        engine.attach(draft.path, writable=True)
        workspace = Workspace(engine, settings=settings, options=input_options)
        loaded = load_ratings(workspace, ratings, input_options, "ratings", for_model=True)
        # An update's few dates may not show their order.
        workspace.update(options=replace(input_options, date_order=loaded.date_order))
        load_network(workspace, settings.network, input_options)
        load_attributes(workspace, items, input_options)
        plan_model(workspace)
        check_model(workspace, draft.path.parent)
        if settings.method == "blend":
            fit_blend(workspace)
        info = assemble(workspace, loaded.file_names)
        example = _example(engine)
        engine.detach()
    report("Built", path, time.perf_counter() - started, info)
    log.info(f"Try: duckslope sql {shlex.quote(str(path))} {example}")
    return Model(path, replace(resources, engine="duckdb", master=None))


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


def _check_replaceable(engine: Engine, path: Path) -> None:
    try:
        attach_model(engine, path, "previous")
    except NotAModelError as error:
        raise DuckslopeError(f"{error} Choose another -o, or replace it with --force.") from error
    if names := Additions.of(engine).names:
        raise DuckslopeError(
            f"{path} holds objects that duckslope did not make: {names}. "
            "`duckslope update` keeps them. Or choose another -o, or discard them with --force."
        )


def _example(engine: Engine) -> str:
    """A query to try, quoted for the shell."""
    user = engine.rows("select min(user_id) as id from recommendations", "pick a user")[0]["id"]
    source = "popular_items" if user is None else f"recommendations where user_id = {literal(user)}"
    query = f"select * from {source} order by rank limit 10"
    # Double quotes read better around SQL's single ones, unless the shell would expand something.
    return shlex.quote(query) if set(query) & set('"$`\\!') else f'"{query}"'
