"""A trust-aware recommender that lives inside a DuckDB file."""

from duckslope.building import build
from duckslope.errors import DuckslopeError, UsageError
from duckslope.evaluation import evaluate
from duckslope.model import Model, open
from duckslope.script import render
from duckslope.version import __version__

__all__ = ["DuckslopeError", "Model", "UsageError", "__version__", "build", "evaluate", "open", "render"]
