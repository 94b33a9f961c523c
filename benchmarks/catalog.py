"""Measures what a catalogue does: for new items, for the ordinary lists, and to the time of a build."""

from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click
from harness import data_folder, print_table, run_python, split_files
from synthetic import write_catalog

import duckslope

CATALOGS = {
    "online-retail": "items.parquet",
    "lastfm": "items.parquet",
    "ml-100k": "u.item",
    "ml-1m": "movies.dat",
}
N_ITEMS = 300_000


def ndcg(ranker: str, boards: list[list[dict]]) -> float:
    rows = (row for board in boards for row in board if row.get("list") != "buy_again")
    return fmean(row["ndcg"] for row in rows if row["ranker"] == ranker)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--seed", "seeds", multiple=True, default=[0, 1, 2], show_default=True)
def quality(seeds: tuple[int, ...]) -> None:
    """nDCG@10 of the lists with and without --items, and of a tenth of the items taken as new."""
    rows = []
    for name, file in CATALOGS.items():
        (train, test), items = split_files(name), data_folder() / name / file
        # With the baseline, the lists by prediction that come beside ours cost little.
        source = {"ratings": train, "methods": "baseline"} if name.startswith("ml-") else {"events": train}
        plain, described = (
            duckslope.evaluate(**source, test=test, top=10, items=given).to_pylist()
            for given in (None, items)
        )
        new = [
            duckslope.evaluate(**source, items=items, split="new-items", seed=n).to_pylist() for n in seeds
        ]
        rows.append(
            {
                "data": name,
                "no catalogue": ndcg("default", [plain]),
                "with it": ndcg("default", [described]),
                "new items": ndcg("default", new),
                "by chance": ndcg("chance", new),
            }
        )
    print_table(rows, ".4f")


@main.command()
def scale() -> None:
    """A build of ml-1m with and without a generated catalogue, nearly all of which is new."""
    ratings, rows = data_folder() / "ml-1m/ratings.parquet", []
    with TemporaryDirectory() as folder:
        items = write_catalog(ratings, N_ITEMS, Path(folder, "items.parquet"))
        for size, arguments in {0: [], N_ITEMS: ["--items", items]}.items():
            run = run_python(
                "-m", "duckslope", "build", ratings, *arguments, "-o", Path(folder, f"{size}.duckdb")
            )
            rows.append({"catalogue": size, "seconds": round(run.seconds), "peak MB": round(run.megabytes)})
    print_table(rows)


if __name__ == "__main__":
    main()
