"""Runs the pairwise work on Apache Spark. Importing this needs the extra `spark`."""

from duckslope.errors import DuckslopeError

try:
    from duckslope.engines.spark.cluster import write_frame
    from duckslope.engines.spark.engine import SparkEngine
except ImportError as error:
    raise DuckslopeError(
        "Spark needs the extra `spark` and Java 17 or later. "
        "In the duckslope folder, run: pip install '.[spark]'"
    ) from error

__all__ = ["SparkEngine", "write_frame"]
