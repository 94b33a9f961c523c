"""Builds generated rating sets with default settings, and times one user's predictions and list."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
import duckdb
from harness import print_table, run_python, seconds_per_user
from synthetic import MARKETS, write_market

from duckslope.settings import Settings

SIZE = "select sum(n_ratings), count(*), (select count(*) from items) from users"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MARKETS)))
@click.option("--memory-limit", help="Passed to the build.")
@click.option("--method", default=Settings.method, show_default=True, help="Passed to the build.")
@click.option("--integer-ids", is_flag=True, help="Instead of text ids.")
def main(names: tuple[str, ...], memory_limit: str | None, method: str, integer_ids: bool) -> None:
    rows = []
    for name in names or MARKETS:
        with TemporaryDirectory() as folder:
            source, model = Path(folder, "ratings.parquet"), Path(folder, "model.duckdb")
            write_market(name, source, text_ids=not integer_ids)
            limit = ["--memory-limit", memory_limit] if memory_limit else []
            run = run_python("-m", "duckslope", "build", source, "-o", model, "--method", method, *limit)
            with duckdb.connect(model, read_only=True) as connection:
                [(n_ratings, n_users, n_items)] = connection.execute(SIZE).fetchall()
            rows.append(
                {
                    "set": name,
                    "ratings": n_ratings,
                    "users": n_users,
                    "items": n_items,
                    "seconds": round(run.seconds),
                    "peak MB": round(run.megabytes),
                    "file MB": round(model.stat().st_size / 1e6),
                    "predictions": seconds_per_user(model, "predictions"),
                    "live list": seconds_per_user(model, "recommendation_scores"),
                }
            )
    print_table(rows, ".2f")


if __name__ == "__main__":
    main()
