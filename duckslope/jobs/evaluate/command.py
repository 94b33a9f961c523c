"""The `build` command that an evaluation ends with."""

import os
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from duckslope.inputs import Inputs, input_paths
from duckslope.jobs.evaluate.request import INPUTS, Request, is_path
from duckslope.settings import InputOptions, Settings, flag

_REPEATED = {
    option.name
    for option in (*fields(Settings), *fields(InputOptions))
    if (option.metadata["metavar"] or "").endswith("...")
}


def build_command(request: Request, options: Mapping[str, Any]) -> str:
    words = ["duckslope", "build", *_names(request.ratings, "RATINGS")]
    given = {name: request.given[name] for name in INPUTS if name in request.given}
    # A query may hold a password, so it is not repeated.
    queries = {name: "..." for name in ("query", "events_query") if given.pop(name, None)}
    for name, inputs in given.items():
        words += (word for path in _names(inputs, name.upper()) for word in (flag(name), path))
    if not input_paths(request.ratings) and not input_paths(given.get("events")):
        words += ["-o", "shop.duckdb"]
    return shlex.join([*words, *as_arguments({**options, **queries})])


def _names(inputs: Inputs | None, stand_in: str) -> Iterator[str]:
    """The paths as they were typed. A table in memory has none."""
    for given in inputs if isinstance(inputs, list | tuple) else [] if inputs is None else [inputs]:
        name = os.fspath(given) if is_path(given) else stand_in
        yield f"./{name}" if name.startswith("-") and name != "-" else name


def as_arguments(options: Mapping[str, Any]) -> Iterator[str]:
    """Options as they are typed."""
    for name, value in options.items():
        match value:
            case bool():
                yield flag(name if value else f"no_{name}")
            case Mapping():
                yield from (flag(name), ",".join(f"{key}={typed(part)}" for key, part in value.items()))
            case tuple() if name in _REPEATED:
                yield from (word for part in value for word in (flag(name), typed(part)))
            case tuple():
                yield from (flag(name), *map(typed, value))
            case _:
                yield from (flag(name), typed(value))


def typed(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)
