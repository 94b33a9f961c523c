"""Measures builds from events: beside implicit on real data, and alone on generated order logs."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import duckdb
from harness import Run, data_folder, print_table, run_python
from synthetic import write_orders

SETS = ("online-retail", "lastfm", "ml-1m", "epinions")
PROGRAMS = ("duckslope", "ALS", "cosine")
# Over the training users with a test item that is new to them, against min(those, 10) hits.
NDCG = """
with wanted as (select distinct user_id, item_id from test semi join train using (user_id) {unseen}),
users as (
    select count(*) as n, coalesce(sum(1 / log2(rank + 1)), 0) as gain
    from wanted left join (from {lists} where rank <= 10) using (user_id, item_id) group by user_id
)
select avg(gain / list_sum([1 / log2(rank + 2) for rank in range(least(n, 10))])) from users
"""


def split(name: str, folder: Path) -> tuple[Path, Path]:
    """The training and test events. Ratings give their pairs, and a random fifth if they have no split."""
    source = data_folder() / name
    if name in ("online-retail", "lastfm"):
        return source / "train.parquet", source / "test.parquet"
    paths = folder / "train.parquet", folder / "test.parquet"
    for path, sign in zip(paths, ("<>", "="), strict=True):
        fifth = f"'{source}/ratings.parquet' where md5_number_lower(user_id || ':' || item_id) % 5 {sign} 0"
        rows = f"'{source / path.name}'" if (source / path.name).exists() else fifth
        duckdb.sql(f"select distinct user_id, item_id from {rows} order by all").write_parquet(str(path))
    return paths


def build(program: str, train: Path, output: Path) -> Run:
    output.unlink(missing_ok=True)
    if program == "duckslope":
        return run_python("-m", "duckslope", "build", "--events", train, "-o", output)
    return run_python(Path(__file__).with_name("run_implicit.py"), program, train, output)


def quality(program: str, output: Path, train: Path, test: Path) -> dict[str, float]:
    with duckdb.connect() as connection:
        for name, path in (("train", train), ("test", test)):
            connection.read_parquet(str(path)).create_view(name)
        lists = f"read_parquet('{output}')"
        found = {}
        if program == "duckslope":
            connection.execute(f"attach '{output}' as model (read_only)")
            lists = "model.recommendations"
            [(found["buy_again"],)] = connection.sql(
                NDCG.format(lists="model.buy_again", unseen="")
            ).fetchall()
        unseen = "anti join train using (user_id, item_id)"
        return {"nDCG@10": connection.sql(NDCG.format(lists=lists, unseen=unseen)).fetchall()[0][0], **found}


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(SETS))
@click.option("--runs", "n_runs", default=3, show_default=True)
def peers(names: tuple[str, ...], n_runs: int) -> None:
    """Whole processes in turns, each of which writes a top 50 for every user."""
    rows = []
    for name in names or SETS:
        with TemporaryDirectory() as folder:
            train, test = split(name, Path(folder))
            outputs = {program: Path(folder, program) for program in PROGRAMS}
            rounds = [[build(one, train, outputs[one]) for one in PROGRAMS] for _ in range(n_runs)]
            for program, runs in zip(PROGRAMS, zip(*rounds, strict=True), strict=True):
                cost = {
                    "seconds": round(median(run.seconds for run in runs), 1),
                    "peak MB": round(max(run.megabytes for run in runs)),
                }
                rows.append({"data": name, "program": program, **cost})
                rows[-1] |= quality(program, outputs[program], train, test)
    print_table(rows)


@main.command()
@click.argument("millions", nargs=-1, type=int)
@click.option("--memory-limit", default="3GB", show_default=True, help="Passed to the build.")
def scale(millions: tuple[int, ...], memory_limit: str) -> None:
    """Generated order lines, with quantities, baskets and times."""
    rows = []
    for size in millions or (5, 50):
        with TemporaryDirectory() as folder:
            source, model = (
                write_orders(size * 10**6, Path(folder, "orders.parquet")),
                Path(folder, "model.duckdb"),
            )
            run = run_python(
                "-m", "duckslope", "build", "--events", source, "-o", model, "--memory-limit", memory_limit
            )
            rows.append(
                {
                    "million events": size,
                    "seconds": round(run.seconds),
                    "peak MB": round(run.megabytes),
                    "file MB": round(model.stat().st_size / 1e6),
                }
            )
    print_table(rows)


if __name__ == "__main__":
    main()
