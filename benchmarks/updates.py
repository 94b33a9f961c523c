"""Times adding 1,000 ratings, drawn at random, to a model of ml-1m, against building it again."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb
from harness import data_folder, print_table, run_python

if __name__ == "__main__":
    source = data_folder() / "ml-1m/ratings.parquet"
    with TemporaryDirectory() as folder:
        old, new, before, model = (
            Path(folder, name) for name in ("old.parquet", "new.parquet", "before", "model")
        )
        shuffled = duckdb.read_parquet(str(source)).order("md5(user_id || ':' || item_id)")
        shuffled.limit(1000).write_parquet(str(new))
        shuffled.limit(10**9, 1000).write_parquet(str(old))
        run_python("-m", "duckslope", "build", old, "-o", before)
        builds, updates = [], []
        for _ in range(5):
            builds.append(run_python("-m", "duckslope", "build", source, "-o", model).seconds)
            shutil.copy(before, model)
            updates.append(run_python("-m", "duckslope", "update", model, new).seconds)
    print_table(
        [{"build": median(builds), "update": median(updates), "ratio": median(builds) / median(updates)}],
        ".2f",
    )
