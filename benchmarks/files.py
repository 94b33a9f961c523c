"""Builds models with default settings, and times questions in plain SQL, in Python and as commands."""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import timeit

import duckdb
from harness import N_USERS, data_folder, print_table, run_python, seconds_per_user

import duckslope
from duckslope.graph.templates import methods


def with_text_ids(source: Path, folder: Path) -> Path:
    copy = folder / "text.parquet"
    ids = "md5(user_id::varchar) as user_id, md5(item_id::varchar) as item_id, rating"
    duckdb.read_parquet(str(source)).select(ids).write_parquet(str(copy))
    return copy


def seconds_per_call(path: Path) -> dict[str, float]:
    """The same questions through Python, on an open model, and as whole commands."""
    with duckslope.open(path) as model:
        user, *_ = users = model.sql(f"from users order by md5(user_id::varchar) limit {N_USERS}")[
            "user_id"
        ].to_pylist()
        item, *_ = items = model.sql("from popular_items order by rank limit 5")["item_id"].to_pylist()
        calls = {
            "recommend": model.recommend,
            "recommend, filtered": lambda user: model.recommend(user, where="n_ratings < 200"),
            "recommend, a visitor": lambda _: model.recommend(dict.fromkeys(items, 4)),
            "predict": lambda user: model.predict(user, item),
            "explain": lambda user: model.explain(user, item),
        }
        times = {
            f"Python: {name}": median(timeit(partial(call, u), number=1) for u in users)
            for name, call in calls.items()
        }
    for command in (["--help"], ["recommend", path, user], ["predict", path, user, item]):
        times[f"command: {command[0]}"] = median(
            run_python("-m", "duckslope", *command).seconds for _ in range(3)
        )
    return times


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
            runs = [
                run_python("-m", "duckslope", "build", source, "-o", models[name])
                for _ in range(3 if name == "amazon-music" else 1)
            ]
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
        views = [
            *(f"predictions_{method}" for method in methods("fused_weighted")),
            "recommendation_scores",
            "recommendations",
        ]
        print_table(
            [
                {"view": view} | {name: seconds_per_user(model, view) for name, model in models.items()}
                for view in views
            ]
        )
        calls = {
            name: seconds_per_call(models[name]) for name in ("amazon-music", "ml-1m", "ml-1m, text ids")
        }
        print_table(
            [{"call": call} | {name: times[call] for name, times in calls.items()} for call in calls["ml-1m"]]
        )
