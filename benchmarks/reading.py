"""Measures the time and memory of reading, from a file to one checked rating for each user and item."""

import gzip
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import duckdb
import openpyxl
from harness import print_table, run_python

BARE = "import duckdb, sys; duckdb.execute('create table t as from read_csv(?)', [sys.argv[1]]).fetchall()"
OURS = """
import sys
from duckslope.engines import Engine
from duckslope.inputs import read_ratings
from duckslope.settings import InputOptions, Resources
with Engine(Resources(memory_limit=sys.argv[2] if sys.argv[2:] else None)) as engine:
    read_ratings(engine, sys.argv[1], InputOptions())
"""
MEMORY_LIMIT = "500MB"
# The smaller of each format's two sizes; the larger is four times that.
SIZES = {
    "csv": 2_500_000,
    "csv.gz": 2_500_000,
    "parquet": 2_500_000,
    "jsonl": 500_000,
    "json": 500_000,
    "snap": 250_000,
    "xlsx": 25_000,
}


def write(path: Path, form: str, n_rows: int, *, text_ids: bool = False) -> Path:
    prefix = "'id' || " if text_ids else ""
    ratings = duckdb.sql(f"""
        select
            {prefix}(hash(range) % 100000) as user_id, {prefix}(hash(range, 1) % 20000) as item_id,
            (1 + hash(range, 2) % 9) / 2 as rating, 1500000000 + hash(range, 3) % 100000000 as timestamp
        from range({n_rows})""")
    if form == "snap":
        record = """concat_ws(chr(10), 'product/productId: ' || item_id, 'product/title: A title',
            'review/userId: ' || user_id, 'review/helpfulness: 1/2', 'review/score: ' || rating,
            'review/time: ' || timestamp, 'review/text: ' || repeat('Some words. ', 10), '')"""
        ratings.select(record).write_csv(str(path), header=False, quotechar="")
    elif form == "xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [ratings.columns, *ratings.fetchall()]:
            sheet.append(row)
        book.save(path)
    elif form == "csv.gz":
        with (
            write(path.with_suffix(""), "csv", n_rows).open("rb") as plain,
            gzip.open(path, "wb", 1) as packed,
        ):
            shutil.copyfileobj(plain, packed)
    else:
        options = {"jsonl": "format json", "json": "format json, array true"}.get(form, f"format {form}")
        duckdb.execute(f"copy ratings to '{path}' ({options})").fetchall()
    return path


def against_read_csv(folder: Path, runs: int) -> Iterator[dict[str, object]]:
    for ids in ("integer", "text"):
        path = write(folder / "ratings.csv", "csv", 10_000_000, text_ids=ids == "text")
        times = [[run_python("-c", program, path).seconds for program in (BARE, OURS)] for _ in range(runs)]
        bare, ours = map(median, zip(*times, strict=True))
        yield {"10 million rows": f"{ids} ids", "read_csv": bare, "duckslope": ours, "times": ours / bare}


def growth(folder: Path, runs: int) -> Iterator[dict[str, object]]:
    for form, n_rows in SIZES.items():
        small, large = (
            [run_python("-c", OURS, path) for path in [write(folder / f"ratings.{form}", form, n)] * runs]
            for n in (n_rows, 4 * n_rows)
        )
        seconds = [median(run.seconds for run in size) for size in (small, large)]
        memory = [median(run.megabytes for run in size) for size in (small, large)]
        yield {
            "format": form,
            "rows": f"{4 * n_rows:,}",
            "seconds": seconds[1],
            "peak MB": round(memory[1]),
            "time over a quarter's": seconds[1] / seconds[0],
            "memory over a quarter's": memory[1] / memory[0],
        }


def under_a_limit(folder: Path, runs: int) -> Iterator[dict[str, object]]:
    """Files that are large for the ratings that they hold."""
    reviews = duckdb.sql("""
        select
            range % 2000 as user_id, range // 2000 as item_id, 1 + range % 5 as rating,
            repeat('A "fine" café, and' || chr(10) || 'more. ', 550) as review
        from range(20000)""")
    forms = {"reviews.csv": "csv", "reviews.jsonl": "json", "reviews.json": "json, array true"}
    for name, form in forms.items():
        duckdb.execute(f"copy ({reviews.sql_query()}) to '{folder / name}' (format {form})").fetchall()
    with gzip.open(folder / "blank lines.csv.gz", "wb") as packed:
        packed.write(b"user,item,rating\n" + b"\n" * 95_000_000 + b"1,2,3\n")
    for path in (folder / name for name in [*forms, "blank lines.csv.gz"]):
        results = [run_python("-c", OURS, path, MEMORY_LIMIT) for _ in range(runs)]
        yield {
            f"with a limit of {MEMORY_LIMIT}": path.name,
            "file MB": path.stat().st_size / 1e6,
            "seconds": median(run.seconds for run in results),
            "peak MB": round(max(run.megabytes for run in results)),
        }


PARTS = {"speed": against_read_csv, "growth": growth, "memory": under_a_limit}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--runs", default=3, show_default=True)
def main(parts: tuple[str, ...], runs: int) -> None:
    duckdb.execute("set enable_progress_bar = false").fetchall()
    for part in parts or PARTS:
        with TemporaryDirectory() as folder:
            print_table(list(PARTS[part](Path(folder), runs)), ".2f")


if __name__ == "__main__":
    main()
