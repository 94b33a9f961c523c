"""What the benchmarks share: the data sets, and the timing of whole processes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import duckdb
from tabulate import tabulate

N_USERS = 9
SPLITS = ("amazon-music", "filmtrust", "ml-100k", "ml-1m")
# A small process in between, since a child's peak memory starts from its parent's.
_STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
seconds = time.perf_counter() - started
print("", seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def data_folder() -> Path:
    if not os.environ.get("DUCKSLOPE_DATA"):
        sys.exit("Set DUCKSLOPE_DATA to the folder of rating sets that docs/benchmarks.md describes.")
    return Path(os.environ["DUCKSLOPE_DATA"]).absolute()


def split_files(name: str) -> tuple[Path, Path]:
    train, test = ("u1.base", "u1.test") if name == "ml-100k" else ("train.parquet", "test.parquet")
    return data_folder() / name / train, data_folder() / name / test


def run_python(*arguments: object) -> Run:
    """Runs this interpreter in a new process, from start to exit."""
    command = [sys.executable, "-c", _STOPWATCH, sys.executable, *map(str, arguments)]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if process.returncode:
        sys.exit(f"{arguments} failed:\n{process.stderr}")
    seconds, peak = map(float, process.stderr.split()[-2:])
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), process.stdout)


def seconds_per_user(model: Path, view: str) -> float:
    with duckdb.connect(model, read_only=True) as connection:
        users = connection.execute(
            f"select user_id from users order by md5(user_id::varchar) limit {N_USERS}"
        )
        times = []
        for (user,) in users.fetchall():
            started = time.perf_counter()
            connection.sql(f"select * from {view} where user_id = {user!r}").to_arrow_table()
            times.append(time.perf_counter() - started)
        return median(times)


def print_table(rows: list[dict[str, object]], floats: str = ".3f") -> None:
    print(tabulate(rows, "keys", tablefmt="github", floatfmt=floats), end="\n\n", flush=True)
