"""A trust-aware recommender that lives inside a DuckDB file."""

from duckslope.errors import DuckslopeError, UsageError
from duckslope.version import __version__

# Lazy, so that the command can take charge of Ctrl-C before DuckDB loads.
lazy from duckslope.jobs.evaluate import Advice, advise, evaluate
lazy from duckslope.jobs.render import render
lazy from duckslope.model import Model, build, open

__all__ = [
    "Advice",
    "DuckslopeError",
    "Model",
    "UsageError",
    "__version__",
    "advise",
    "build",
    "evaluate",
    "open",
    "render",
]
