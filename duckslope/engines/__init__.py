"""What runs the SQL: DuckDB alone, or with Spark for the relations that pair up ratings."""

from duckslope.engines.blocks import WHOLE, Block, BlockWork
from duckslope.engines.local import Engine
from duckslope.settings import Resources
lazy from duckslope.engines.spark import SparkEngine

__all__ = ["WHOLE", "Block", "BlockWork", "Engine", "start"]


def start(resources: Resources) -> Engine:
    """The chosen engine. A cluster that is out of reach shows here, before any work."""
    if resources.engine == "duckdb":
        return Engine(resources)
    return SparkEngine(resources)
