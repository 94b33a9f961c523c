"""Builds models with default settings, and times one user's rows from each view, in plain SQL."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb
from harness import data_folder, print_table, run_python

from duckslope.catalog import methods

N_USERS = 9


def with_text_ids(source: Path, folder: Path) -> Path:
    copy = folder / "text.parquet"
    ids = "md5(user_id::varchar) as user_id, md5(item_id::varchar) as item_id, rating"
    duckdb.read_parquet(str(source)).select(ids).write_parquet(str(copy))
    return copy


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


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        sources = {
            name: data_folder() / name / "ratings.parquet"
            for name in ("amazon-music", "ml-1m", "epinions", "jester")
        }
        sources["ml-1m, text ids"] = with_text_ids(sources["ml-1m"], folder)
        models = {name: folder / f"{number}.duckdb" for number, name in enumerate(sources)}
        builds = []
        for name, source in sources.items():
            runs = [run_python("-m", "duckslope", "build", source, "-o", models[name]) for _ in range(3)]
            builds.append(
                {
                    "build": name,
                    "seconds": median(run.seconds for run in runs),
                    "peak MB": round(max(run.megabytes for run in runs)),
                    "file MB": round(models[name].stat().st_size / 1e6),
                }
            )
        print(f"DuckDB {duckdb.__version__}\n")
        print_table(builds, ".1f")
        views = [f"predictions_{method}" for method in methods()]
        print_table(
            [
                {"view": view} | {name: seconds_per_user(model, view) for name, model in models.items()}
                for view in views
            ]
        )
