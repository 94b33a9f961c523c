"""Fills a DuckDB table with the result of a SELECT that Spark runs. Rows travel as Parquet files."""

import glob
import os
import shutil
import socket
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession

from duckslope.errors import DuckslopeError
from duckslope.rendering import quoted
from duckslope.spark.dialect import translated, view_name

if TYPE_CHECKING:
    from duckslope.engine import Engine

# How long a job may wait without any of its tasks running.
PATIENCE_SECONDS = 180
_SHARING = (
    "Check that the workers are up, and that --work-dir is a folder that they all share and can write to."
)


class Cluster:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        chosen = engine.resources.engine
        given = chosen if isinstance(chosen, SparkSession) else SparkSession.getActiveSession()
        if given and engine.resources.master not in (None, given.sparkContext.master):
            raise DuckslopeError(
                f"Spark already runs on {given.sparkContext.master} here. Stop it, or leave out master."
            )
        self._is_ours = given is None
        # A session of its own keeps these settings and views out of the user's.
        self._session = (given or _start(engine.resources.master)).newSession()
        self._n_tasks = 4 * self._session.sparkContext.defaultParallelism
        # Few bytes of ratings make many pairs, so even a small file is worth splitting.
        self._session.conf.set("spark.sql.files.openCostInBytes", 65536)
        self._session.conf.set("spark.sql.files.minPartitionNum", self._n_tasks)
        # In Spark 4.3 this rule, which only tidies a plan, breaks that of the lists.
        self._session.conf.set(
            "spark.sql.optimizer.excludedRules",
            "org.apache.spark.sql.catalyst.optimizer.RemoveRedundantAliases",
        )
        try:
            self._check_sharing()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._is_ours:
            with suppress(Py4JError, ConnectionError):
                self._session.stop()

    def fill(self, table: str, select: str, reads: Sequence[str], order: Sequence[str]) -> None:
        """Adds the SELECT's rows to an existing table, which may take only some of the columns."""
        task = f"compute {table.rpartition('.')[2].strip('_')}"
        with TemporaryDirectory(dir=self._engine.folder, ignore_cleanup_errors=True) as folder:
            files = {read: Path(folder, view_name(read)).absolute() for read in reads}
            for read, path in files.items():
                self._export(read, path)
            query = translated(select, {read: self._columns(read) for read in reads})
            columns, result = self._columns(table), Path(folder, "result").absolute()

            def run() -> None:
                for read, path in files.items():
                    self._session.read.parquet(_address(path)).createOrReplaceTempView(view_name(read))
                self._session.sql(query).select(columns).write.parquet(f"file:{result}")

            _await(self._session, run, task)
            in_order = f"order by {', '.join(order)}" if order else ""
            self._engine.execute(f"insert into {table} from {_parts(result)} {in_order}", task)

    def _columns(self, table: str) -> list[str]:
        return [row["column_name"] for row in self._engine.rows(f"describe {table}", f"read {table}")]

    def _export(self, table: str, path: Path) -> None:
        task = f"write {table} for Spark"
        n_rows = self._engine.rows(f"select count(*) as n from {table}", task)[0]["n"]
        # Spark splits a file only between its row groups.
        group_rows = min(122880, max(2048, n_rows // (2 * self._n_tasks)))
        options = f"format parquet, row_group_size {group_rows}"
        self._engine.execute(f"copy {table} to {quoted(path)} ({options})", task)

    def _check_sharing(self) -> None:
        probe = (self._engine.folder / "probe").absolute()
        _await(self._session, lambda: self._session.range(1).write.parquet(f"file:{probe}"), "start work")
        if not any(probe.glob("*.parquet")):
            raise DuckslopeError(f"What Spark's workers write does not reach this machine. {_SHARING}")


def write_frame(frame: DataFrame, kept: Sequence[int], folder: Path) -> None:
    """Writes a DataFrame as Parquet parts, with NULL in place of the columns that are not `kept`."""
    numbered = frame.toDF(*(f"c{index}" for index in range(len(frame.columns))))
    cells = numbered.selectExpr(
        *(
            name if index in kept else f"cast(null as int) as {name}"
            for index, name in enumerate(numbered.columns)
        )
    )
    _await(frame.sparkSession, lambda: cells.write.parquet(f"file:{folder}"), "read the DataFrame")


def _address(path: Path) -> str:
    """Spark takes a path to read as a pattern."""
    return "file:" + "".join("\\" * (letter in "\\*?[]{}") + letter for letter in str(path))


def _parts(folder: Path) -> str:
    return f"read_parquet({quoted(Path(glob.escape(str(folder)), '*.parquet'))}, hive_partitioning = false)"


def _start(master: str | None) -> SparkSession:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=home and Path(home, "bin")):
        raise DuckslopeError("Spark needs Java 17 or later. Install it, or point JAVA_HOME to it.")
    if master and master.startswith("spark://"):
        _check_listening(master)
    # Spark's web page has no password.
    builder = SparkSession.builder.appName("duckslope").config(
        map={
            "spark.ui.enabled": False,
            "spark.log.level": "OFF",
            "spark.ui.showConsoleProgress": sys.stderr.isatty(),
        }
    )
    with _explained(
        f"start on {master or 'its default master'}", "Check --master, and that Java is 17 or later."
    ):
        return (builder.master(master) if master else builder).getOrCreate()


def _check_listening(master: str) -> None:
    """Spark itself would try for a minute, then print pages of stack traces."""
    for address in master.removeprefix("spark://").split(","):
        host, _, port = address.rpartition(":")
        with (
            suppress(OSError, ValueError),
            socket.create_connection((host.strip("[]"), int(port)), timeout=10),
        ):
            return
    raise DuckslopeError(
        f"No Spark master answers at {master}. Check --master, and that the master is running."
    )


@contextmanager
def _explained(task: str, advice: str) -> Iterator[None]:
    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        cause = str(error.java_exception.getMessage() if isinstance(error, Py4JJavaError) else error)
        raise DuckslopeError(
            f"Spark could not {task}: {cause.strip().splitlines()[0][:400]}\n{advice}"
        ) from error


def _await(session: SparkSession, action: Callable[[], None], task: str) -> None:
    """Spark itself would wait for workers for ever."""
    tag = f"duckslope-{id(action)}"

    def tagged() -> None:
        session.sparkContext.addJobTag(tag)
        action()

    with _explained(task, _SHARING), ThreadPoolExecutor(1) as pool:
        job, last_active = pool.submit(tagged), time.monotonic()
        try:
            while not wait([job], 1).done:
                if not _is_waiting(session):
                    last_active = time.monotonic()
                elif time.monotonic() - last_active > PATIENCE_SECONDS:
                    raise DuckslopeError(
                        f"Spark could not {task}: no worker took a task for {PATIENCE_SECONDS} seconds. "
                        + _SHARING
                    )
            job.result()
        finally:
            while not job.done():
                session.sparkContext.cancelJobsWithTag(tag)
                wait([job], 1)


def _is_waiting(session: SparkSession) -> bool:
    tracker = session.sparkContext.statusTracker()
    stages = [tracker.getStageInfo(stage) for stage in tracker.getActiveStageIds()]
    return bool(stages) and not any(stage and stage.numActiveTasks for stage in stages)
