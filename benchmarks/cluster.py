"""Builds MovieLens on DuckDB and on a Spark cluster of two one-core executors, and compares the lists."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

import duckdb
from harness import data_folder, print_table
from pyspark.sql import SparkSession

import duckslope


def start(events: Path) -> SparkSession:
    settings = {
        "spark.executor.memory": "2g",
        "spark.sql.shuffle.partitions": 16,
        "spark.ui.enabled": False,
        "spark.log.level": "OFF",
        "spark.eventLog.enabled": True,
        "spark.eventLog.dir": events.as_uri(),
        "spark.eventLog.compress": False,
        "spark.eventLog.rolling.enabled": False,
    }
    return SparkSession.builder.master("local-cluster[2,1,2048]").config(map=settings).getOrCreate()


def totals(events: Path) -> tuple[int, int]:
    """The bytes shuffled and the executors lost so far."""
    logged = [json.loads(line) for line in next(events.glob("app-*")).read_text().split("\n")[:-1]]
    written = [event["Task Metrics"]["Shuffle Write Metrics"] for event in logged if "Task Metrics" in event]
    lost = sum(event["Event"] == "SparkListenerExecutorRemoved" for event in logged)
    return sum(metrics["Shuffle Bytes Written"] for metrics in written), lost


def kill_an_executor(spark: SparkSession) -> None:
    children = subprocess.check_output(["pgrep", "-P", str(spark.sparkContext._gateway.proc.pid), "java"])
    os.kill(int(children.split()[0]), signal.SIGKILL)


def build(source: Path, folder: Path, engine: object) -> tuple[float, list[object]]:
    started = time.perf_counter()
    with duckslope.build(source, folder / "model.duckdb", engine=engine) as model:
        seconds = time.perf_counter() - started
        return seconds, [
            model.sql(f"from {name} order by all") for name in ("recommendations", "similar_items")
        ]


if __name__ == "__main__":
    with TemporaryDirectory() as temporary, start(folder := Path(temporary)) as spark:
        rows = []
        # Every tenth user, every third, all, and all again with an executor killed halfway.
        for step, kills in [(10, False), (3, False), (1, False), (1, True)]:
            ratings = duckdb.read_parquet(str(data_folder() / "ml-1m/ratings.parquet")).filter(
                f"user_id % {step} = 0"
            )
            ratings.write_parquet(str(source := folder / "ratings.parquet"))
            local_seconds, expected = build(source, folder, "duckdb")
            shuffled_before, _ = totals(folder)
            if kills:
                Timer(rows[-1]["Spark s"] / 2, kill_an_executor, [spark]).start()
            seconds, found = build(source, folder, spark)
            shuffled, lost = totals(folder)
            rows.append(
                {
                    "ratings": len(ratings),
                    "DuckDB s": local_seconds,
                    "Spark s": seconds,
                    "shuffled MB": round((shuffled - shuffled_before) / 1e6),
                    "executors killed": lost,
                    "same lists": found == expected,
                }
            )
    print_table(rows, ".1f")
