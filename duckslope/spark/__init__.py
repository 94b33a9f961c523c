"""Runs the pair-heavy templates on Apache Spark. Importing this needs the extra `spark`."""

from duckslope.errors import DuckslopeError

try:
    from duckslope.spark.cluster import Cluster, write_frame
except ImportError as error:
    raise DuckslopeError(
        "Spark needs the extra `spark` and Java 17 or later. "
        "In the duckslope folder, run: pip install '.[spark]'"
    ) from error

__all__ = ["Cluster", "write_frame"]
