"""Fills a DuckDB table with the result of a SELECT that Spark runs. Rows travel as Parquet files."""

import glob
import math
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from duckslope.engines.blocks import WHOLE, BlockWork
from duckslope.engines.local import Engine
from duckslope.engines.spark.cluster import connected, run_job
from duckslope.engines.spark.dialect import translated, view_name
from duckslope.quoting import quoted
from duckslope.settings import Resources

# DuckDB's least and usual rows in a group of a Parquet file.
_SMALLEST_GROUP, _LARGEST_GROUP = 2048, 122880


class SparkEngine(Engine):
    dialect = "spark"

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        with ExitStack() as stack:
            stack.callback(super().close)
            self._session = stack.enter_context(connected(resources, self.folder))
            self._closing = stack.pop_all()

    def close(self) -> None:
        self._closing.close()

    @property
    def rows_per_hour(self) -> float:
        # A cluster's speed is unknown, and may change as it runs, so no job is refused.
        return math.inf

    def fill(self, work: BlockWork) -> None:
        if not work.is_pairwise:
            super().fill(work)
            return
        task = f"compute {work.name}"
        with TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as folder:
            files = {read: Path(folder, view_name(read)) for read in work.reads}
            for read, path in files.items():
                self._export(read, path)
            query = translated(work.select(WHOLE), {read: list(self.columns(read)) for read in work.reads})
            result = Path(folder, "result")

            def run() -> None:
                for read, path in files.items():
                    self._session.read.parquet(_address(path)).createOrReplaceTempView(view_name(read))
                self._session.sql(query).write.parquet(f"file:{result}")

            run_job(self._session, run, task)
            parts = quoted(Path(glob.escape(str(result)), "*.parquet"))
            in_order = f"order by {', '.join(work.key)}" if work.key else ""
            self.execute(
                f"insert into {work.table} from read_parquet({parts}, hive_partitioning = false) {in_order}",
                task,
            )

    def _export(self, table: str, path: Path) -> None:
        # Spark splits a file only between its row groups, so each task gets two.
        n_tasks = int(self._session.conf.get("spark.sql.files.minPartitionNum") or 1)
        group_rows = min(_LARGEST_GROUP, max(_SMALLEST_GROUP, self.count(table) // (2 * n_tasks)))
        options = f"format parquet, row_group_size {group_rows}"
        self.execute(f"copy {table} to {quoted(path)} ({options})", f"write {table} for Spark")


def _address(path: Path) -> str:
    """Spark takes a path to read as a pattern."""
    return "file:" + "".join("\\" * (letter in "\\*?[]{}") + letter for letter in str(path))
