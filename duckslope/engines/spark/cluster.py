"""A session on a Spark cluster, whose jobs end in a result or in one message."""

import os
import shutil
import socket
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession

from duckslope.errors import DuckslopeError
from duckslope.settings import Resources

# How long a job may wait without any of its tasks running.
PATIENCE_SECONDS = 180
_TASKS_PER_CORE = 4
_SMALLEST_SPLIT_BYTES = 65536
_SHARING = (
    "Check that the workers are up, and that --work-dir is a folder that they all share and can write to."
)


@contextmanager
def connected(resources: Resources, folder: Path) -> Iterator[SparkSession]:
    """A session whose workers can write to `folder`. Spark is stopped afterwards only if this started it."""
    chosen = resources.engine
    given = chosen if isinstance(chosen, SparkSession) else SparkSession.getActiveSession()
    if given and resources.master not in (None, given.sparkContext.master):
        raise DuckslopeError(
            f"Spark already runs on {given.sparkContext.master} here. Stop it, or leave out master."
        )
    # A session of its own keeps these settings and views out of the user's.
    session = (given or _start(resources.master)).newSession()
    try:
        # Few bytes of ratings make many pairs, so even a small file is worth splitting.
        session.conf.set("spark.sql.files.openCostInBytes", _SMALLEST_SPLIT_BYTES)
        session.conf.set(
            "spark.sql.files.minPartitionNum", _TASKS_PER_CORE * session.sparkContext.defaultParallelism
        )
        # In Spark 4.3 this rule, which only tidies a plan, breaks that of the lists.
        session.conf.set(
            "spark.sql.optimizer.excludedRules",
            "org.apache.spark.sql.catalyst.optimizer.RemoveRedundantAliases",
        )
        _check_sharing(session, folder / "probe")
        yield session
    finally:
        if given is None:
            with suppress(Py4JError, ConnectionError):
                session.stop()


def _check_sharing(session: SparkSession, probe: Path) -> None:
    run_job(session, lambda: session.range(1).write.parquet(f"file:{probe}"), "start work")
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
    run_job(frame.sparkSession, lambda: cells.write.parquet(f"file:{folder}"), "read the DataFrame")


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


def run_job(session: SparkSession, action: Callable[[], None], task: str) -> None:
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
