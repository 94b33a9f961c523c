"""A trust-aware recommender that lives inside a DuckDB file."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from duckslope.errors import DuckslopeError, UsageError
from duckslope.version import __version__

if TYPE_CHECKING:
    from duckslope.jobs.evaluate import evaluate
    from duckslope.jobs.render import render
    from duckslope.model import Model, build, open

__all__ = ["DuckslopeError", "Model", "UsageError", "__version__", "build", "evaluate", "open", "render"]

# Imported on first use, so that the command can take charge of Ctrl-C before DuckDB loads.
_MODULES = {
    "Model": "model",
    "build": "model",
    "open": "model",
    "evaluate": "jobs.evaluate",
    "render": "jobs.render",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
