"""Times reading, from a file to typed and checked rows, against DuckDB's bare read_csv."""

import gzip
import shutil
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
from duckslope.loading import load_ratings
from duckslope.inputs.readers import RATINGS
from duckslope.settings import InputOptions, Resources
from duckslope.staging import stage
from duckslope.workspace import Workspace
with Engine(Resources()) as engine:
    if sys.argv[2:]:
        load_ratings(Workspace(engine), sys.argv[1], InputOptions(), "ratings")
    else:
        stage(Workspace(engine), sys.argv[1], RATINGS, InputOptions())
"""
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


@click.command(help=__doc__)
@click.option("--runs", default=5, show_default=True)
def main(runs: int) -> None:
    duckdb.execute("set enable_progress_bar = false").fetchall()
    with TemporaryDirectory() as folder:
        versus, growth = [], []
        for ids in ("integer", "text"):
            path = write(Path(folder, "ratings.csv"), "csv", 10_000_000, text_ids=ids == "text")
            programs = [(BARE, path), (OURS, path), (OURS, path, "with repeats removed")]
            times = [[run_python("-c", *program).seconds for program in programs] for _ in range(runs)]
            bare, read, loaded = map(median, zip(*times, strict=True))
            versus.append(
                {
                    "10 million rows": f"{ids} ids",
                    "read_csv": bare,
                    "read and checked": f"{read:.2f} ({read / bare:.1f}x)",
                    "and repeats removed": f"{loaded:.2f} ({loaded / bare:.1f}x)",
                }
            )
        print_table(versus, ".2f")
        for form, n_rows in SIZES.items():
            small, large = (
                [
                    run_python("-c", OURS, path)
                    for path in [write(Path(folder, f"ratings.{form}"), form, n)] * 3
                ]
                for n in (n_rows, 4 * n_rows)
            )
            seconds = [median(run.seconds for run in size) for size in (small, large)]
            memory = [median(run.megabytes for run in size) for size in (small, large)]
            growth.append(
                {
                    "format": form,
                    "rows": f"{4 * n_rows:,}",
                    "seconds": seconds[1],
                    "peak MB": round(memory[1]),
                    "time over a quarter's": seconds[1] / seconds[0],
                    "memory over a quarter's": memory[1] / memory[0],
                }
            )
        print_table(growth, ".1f")


if __name__ == "__main__":
    main()
