"""Times refreshing a model of ml-1m, against building it again."""

import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb
from harness import data_folder, print_table, run_python

ROUNDS = 3
N_NEW = 1000

if __name__ == "__main__":
    source = data_folder() / "ml-1m/ratings.parquet"
    with TemporaryDirectory() as folder:
        old, new, built, model = (
            Path(folder, name) for name in ("old.parquet", "new.parquet", "built", "model")
        )
        shuffled = duckdb.read_parquet(str(source)).order("md5(user_id || ':' || item_id)")
        shuffled.limit(N_NEW).write_parquet(str(new))
        shuffled.limit(10**9, N_NEW).write_parquet(str(old))
        run_python("-m", "duckslope", "build", old, "-o", built)
        jobs = {
            "build": ["build", source, "-o", model],
            f"update with {N_NEW:,} ratings": ["update", model, new],
            "forget one user": ["forget", model, 42],
            "update that changes nothing": ["update", model, old],
        }
        seconds = defaultdict(list)
        for _ in range(ROUNDS):
            for job, arguments in jobs.items():
                shutil.copy(built, model)
                seconds[job].append(run_python("-m", "duckslope", *arguments).seconds)
    medians = {job: median(runs) for job, runs in seconds.items()}
    print_table(
        [{"job": job, "seconds": s, "over a build": s / medians["build"]} for job, s in medians.items()],
        ".2f",
    )
