"""Folders, archives, workbooks, databases, queries, pipes and tables in memory."""

import gzip
import os
import subprocess
import sys
import threading
import zipfile
from datetime import datetime
from pathlib import Path

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import INPUTS, SAMPLE, alter, table, write
from reading import ALL, CLEAN, HEADER, LINES, read, refusal

from duckslope.engines import Engine
from duckslope.inputs import read_pairs, read_visitor, with_query
from duckslope.settings import InputOptions, Resources


@pytest.fixture
def typed(clean):
    return table(*clean, columns=ALL.split(", "))


def test_several_files_patterns_and_pipes(clean):
    names = ["it's 1?.csv", "it's 22.csv"]
    for name, lines in zip(names, [LINES[:9], LINES[9:]], strict=True):
        write("\n".join([HEADER, *lines]), name)
    assert read(names, ALL) == read("it's *.csv", ALL) == clean
    assert len(read(names[0])) == 9
    if hasattr(os, "mkfifo"):
        os.mkfifo("pipe")
        threading.Thread(target=write, args=[gzip.compress(CLEAN.encode()), "pipe"]).start()
        assert read("pipe", ALL) == clean


def test_partitions_fill_in_what_the_parts_lack():
    for folder, content in [("year=2021/month=10/item=a%2Fb", "1,5"), ("year=2021/month=9/item=c", "1,3")]:
        Path("parts", folder).mkdir(parents=True)
        write(f"user,stars\n{content}", f"parts/{folder}/part-0.csv")
    write("", "parts/_SUCCESS")
    expected = [
        (1, "a/b", 5, None, None, datetime(2021, 10, 1)),
        (1, "c", 3, None, None, datetime(2021, 9, 1)),
    ]
    assert read("parts", ALL) == read("parts/**/*.csv", ALL) == expected
    write("x", "parts/part-2.parquet")
    assert "several kinds: .csv, .parquet" in refusal("parts")


def test_the_parts_of_a_logged_table_are_never_read_loose():
    assert "Delta" in refusal(INPUTS / "delta_table/*.parquet")
    for folder in ("ice/data", "ice/metadata"):
        Path(folder).mkdir(parents=True)
    pq.write_table(table((1, 2, 3)), "ice/data/0.parquet")
    write("{}", "ice/metadata/v1.metadata.json")
    assert all("Iceberg" in refusal(path) for path in ("ice", "ice/data"))


def test_paths_that_lead_nowhere():
    assert "No such file" in refusal("absent.csv")
    assert "s3://shop/ratings.parquet is a URL" in refusal("s3://shop/ratings.parquet")
    assert "no files" in refusal(".")


def zipped(members):
    with zipfile.ZipFile("data.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return "data.zip"


def test_zips(clean):
    assert read(zipped({"a/b.csv": CLEAN, "README.txt": "x", "__MACOSX/._b.csv": "x"}), ALL) == clean
    assert read(zipped({"ml/ratings.csv": CLEAN, "ml/tags.csv": "x"}), ALL) == clean
    assert read("data.zip", ALL, remembered={"table": "gone.csv"}) == clean
    assert read(zipped({"a.csv": "x", "b.csv": CLEAN}), ALL, table="b.csv") == clean
    assert read("data.zip", ALL, remembered={"table": "b.csv"}) == clean
    assert "--table one of: a.csv, b.csv" in refusal("data.zip")
    assert "damaged" in refusal(zipped({"xl/workbook.xml": "<a/>"}))


def test_workbooks():
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet, hidden = book.create_sheet("Reviews"), book.create_sheet("Old")
    book.create_sheet("Empty")
    for row in [
        [],
        [None, "User", "Item", "Stars", "Date", "Text"],
        [None, 7.0, "007", 4.5, datetime(2021, 2, 3, 4), "a\nb"],
        [],
        [None, 8, 7, "#DIV/0!"],
    ]:
        sheet.append(row)
    hidden.sheet_state = "hidden"
    for row in [["user", "item", "rating"], [1, 2, True]]:
        hidden.append(row)
    book.save("book.xlsx")
    assert 'line 5: the rating "#DIV/0!"' in refusal("book.xlsx")
    assert read("book.xlsx", ALL, skip_bad_rows=True) == [
        (7, "007", 4.5, None, None, datetime(2021, 2, 3, 4))
    ]
    assert read("book.xlsx", table="old") == [(1, 2, 1)]
    sheet["XFD1048576"] = "far"
    book.save("book.xlsx")
    assert "too large" in refusal("book.xlsx")


@pytest.mark.parametrize("name", ["workbook.xls", "workbook.ods"])
def test_other_workbooks(name):
    assert read(INPUTS / name, ALL) == [(7, "007", 4.5, None, None, datetime(2021, 2, 15, 15, 4))]


def test_a_duckdb_file_is_sealed(clean, typed):
    pq.write_table(typed, "clean.parquet")
    alter(
        """create schema s; create table s."a ""b" as from 'clean.parquet';
        create view outside as from 'clean.parquet'""",
        "source.duckdb",
    )
    assert read("source.duckdb", ALL, table='s.a "b') == clean
    assert "--table one of: outside, s" in refusal("source.duckdb")
    assert "--query" in refusal("source.duckdb", table="outside")
    assert read(with_query(None, "attach 'source.duckdb' (read_only); from source.outside;"), ALL) == clean


def test_a_query_takes_the_input_options():
    query = "select range as who, 'a;b' as item, range + 1 as mark from range(3) order by who desc -- newest"
    options = {"user_column": 1, "rating_column": 3, "unrated": 2}
    assert read(with_query(table(("x", "y", 5)), query), **options) == [
        ("x", "y", 5),
        ("2", "a;b", 3),
        ("0", "a;b", 1),
    ]
    assert "End it with a select" in refusal(with_query(None, "-- nothing"))
    assert "Could not run --query" in refusal(with_query(None, "selec 1"))


def test_frames(clean, typed):
    import polars

    frame = typed.to_pandas().assign(junk=[1, "a"] * 12)
    assert read(frame.set_index(["user_id", "item_id"]), ALL) == clean
    assert read(frame.astype({"item_id": "category"}).iloc[::-1], ALL) == clean[::-1]
    assert read(frame.iloc[:, :3].set_axis(range(3), axis=1)) == [row[:3] for row in clean]
    assert read(polars.from_arrow(typed), ALL) == clean
    assert "Give a path" in refusal(42)


def test_tables_in_memory_are_read_on_a_sealed_engine():
    alter("create table t (n int)", "other.duckdb")
    with Engine(Resources()) as engine:
        engine.attach_sealed(Path("other.duckdb"), "model")
        assert engine.count(read_pairs(engine, table((1, 2), (3, 4)), InputOptions())) == 2
        assert read_visitor(engine, pa.table({"item": ["a"], "rating": ["4"]}), InputOptions(), None) == {
            "a": 4
        }


# The columns in which a table differs from the plain one, and what is then read from its first row.
TYPED = {
    "narrow floats": ({"rating": pa.array([3.7, 1.1], pa.float32())}, "rating", 3.7),
    "half floats": ({"rating": pa.array([3.5, 1], pa.float32()).cast(pa.float16())}, "rating", 3.5),
    "decimals": ({"rating": pa.array([3, 1]).cast(pa.decimal128(20, 1))}, "rating", 3),
    "truth values": ({"rating": [True, False]}, "rating", 1),
    "numbers as text": ({"rating": ["4,5", "2"]}, "rating", 4.5),
    "categories": ({"user_id": pa.array(["a", "b"]).dictionary_encode()}, "user_id", "a"),
    "bytes": ({"user_id": ["é".encode(), b"b"]}, "user_id", "é"),
    "huge ids": ({"user_id": pa.array([2**63, 1], pa.uint64())}, "user_id", str(2**63)),
    "ids with a gap": ({"item_id": [42.0, float("nan")]}, "item_id", 42),
    "vote pairs": ({"helpful": [[1, 4], None]}, "total_votes", 4),
    "no votes": ({"helpful_votes": [None, None], "time": [None, None]}, "helpful_votes", None),
    "zoned times": (
        {"time": pa.array([10**18, None], pa.timestamp("ns", "Asia/Tokyo"))},
        "rated_at",
        datetime(2001, 9, 9, 1, 46, 40),
    ),
    "dates": ({"time": pa.array([1, 2], pa.date32())}, "rated_at", datetime(1970, 1, 2)),
    "names that differ in case": ({"note": [1, 2], "Note": [3, 4], "rowid": [9, 9]}, "line", 1),
}


@pytest.mark.parametrize("case", TYPED)
def test_typed_columns_keep_their_meaning_in_memory_and_in_parquet(case):
    changed, column, expected = TYPED[case]
    ratings = pa.table({"user_id": [1, 2], "item_id": [1, 2], "rating": [4, 2]} | changed)
    Path("rating=1").mkdir()
    pq.write_table(ratings, path := "rating=1/it's [a]?*.parquet")
    pq.write_table(table((7, 7, 7)), "rating=1/it's a decoy.parquet")
    assert read(ratings, column)[0] == read(path, column)[0] == (expected,)


def test_bad_parquet():
    whole = SAMPLE.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:4] + bytes(2000) + whole[2004:], b"text"):
        assert "damaged" in refusal(write(damaged, "damaged.parquet"))
    for ratings, mentions in [
        (table((1, 1, 3.0)).slice(0, 0), "no ratings"),
        (table((1, [1], 3.0)), "--item-column"),
        (table((1, 1, 3, 4), columns=["user", "item", "rating", "Rating"]), "several columns"),
    ]:
        pq.write_table(ratings, "ratings.parquet")
        assert mentions in refusal("ratings.parquet")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", [b"h\xe9.parquet", b"a\\[b].parquet"])
def test_parquet_under_any_name(name):
    duckdb.execute("copy (select 1 as user, 2 as item, 3 as rating) to 'plain.parquet'")
    assert read(Path("plain.parquet").rename(os.fsdecode(name))) == [(1, 2, 3)]


def test_parquet_is_read_without_heavy_modules():
    program = """import sys
from duckslope import engines, inputs, settings
inputs.read_ratings(engines.Engine(settings.Resources()), sys.argv[1], settings.InputOptions())
print(sorted({"pandas", "pyarrow", "ftfy", "python_calamine"} & sys.modules.keys()))"""
    assert subprocess.check_output([sys.executable, "-c", program, SAMPLE], text=True).strip() == "[]"
