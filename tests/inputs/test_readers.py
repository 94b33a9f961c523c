"""Ratings in the forms that people have them in."""

import gzip
import json
import os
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
from helpers import INPUTS, build, rows, table, write

import duckslope
from duckslope.inputs.readers import formats, text

CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))
CLEAN = (INPUTS / "clean.csv").read_text(encoding="utf-8")
HEADER, *LINES = CLEAN.splitlines()


def read(ratings, query="from ratings", **options):
    with build(ratings, **options) as model:
        return rows(model, query)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    with duckslope.build(INPUTS / "clean.csv", tmp_path_factory.mktemp("clean") / "clean.duckdb") as model:
        return model.sql("from ratings")


def same(ratings, clean, **options):
    with build(ratings, **options) as model:
        return model.sql("from ratings").equals(clean)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_case(run, clean, case):
    arguments = ["build", INPUTS / case["file"], "-o", "model.duckdb", *case.get("args", [])]
    if "error_mentions" in case:
        error = run(*arguments, status=1).stderr.splitlines()[-1]
        assert all(mention in error for mention in case["error_mentions"])
        return
    summary = run(*arguments).stderr
    assert f"Kept 24 of {24 + case.get('skipped_rows', 0)} rows" in summary
    assert ("no total" in summary) == (case["file"] == "amazon_2023.jsonl")
    with duckslope.open("model.duckdb") as model:
        ratings = model.sql("from ratings")
        assert len(model.sql("from skipped_rows")) == case.get("skipped_rows", 0)
    has_times = ratings["rated_at"].null_count == 0
    columns = [*case["same_as_clean_on"], *(["rated_at"] if has_times else [])]
    assert ratings.select(columns).equals(clean.select(columns))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n").rstrip(),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "   "),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        "Exported by the shop\nOn Monday, at noon\n\n" + CLEAN + " \n,,\n\x1a",
        "\n".join([HEADER, *(line + "," for line in LINES)]),
        "\n".join([HEADER + ",,", *LINES]),
        "\n".join('"' + line.replace(",", '", "') + '"' for line in [HEADER, *LINES]),
        "\n".join([HEADER + ",note", *(line + ',"a\n""b"", c"' for line in LINES)]),
        "\n".join(
            [HEADER + ",note", *(line + (',"big' if n % 2 else ',12"') for n, line in enumerate(LINES))]
        ).replace(",", "\t"),
        "\n".join(
            [HEADER + ",note", *(line + (',"big' if n == 3 else ",ok") for n, line in enumerate(LINES))]
        ),
        CLEAN.encode("utf-16-be").join([b"\xfe\xff", b""]),
        gzip.compress(CLEAN.encode("cp1252")),
    ],
    ids=range(15),
)
def test_text_as_it_is_saved(clean, content):
    assert same(write(content), clean)


def test_a_late_accent_and_other_encodings():
    filler = "".join(f"u{n},x,3\n" for n in range(5000))
    query = "select max(user_id) from users"
    assert read(write((filler + "zoë €,x,3\n").encode("cp1252")), query) == [("zoë €",)]
    assert read(write("Žofie č,x,3\n".encode("cp1250")), query, encoding="cp1250") == [("Žofie č",)]


def test_several_files_patterns_folders_and_pipes(clean):
    names = ["it's 1?.csv", "it's 22.csv"]
    for name, lines in zip(names, [LINES[:9], LINES[9:]], strict=True):
        write("\n".join([HEADER, *lines]), name)
    assert same(names, clean)
    assert same("it's *.csv", clean)
    assert len(read(names[0])) == 9
    Path("parts").mkdir()
    for start in (0, 12):
        pq.write_table(clean.slice(start, 12), f"parts/part-{start}.parquet")
    assert same("parts", clean)
    if hasattr(os, "mkfifo"):
        os.mkfifo("pipe")
        threading.Thread(target=write, args=[gzip.compress(CLEAN.encode()), "pipe"]).start()
        assert same("pipe", clean)


def zipped(**members):
    with zipfile.ZipFile("data.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return "data.zip"


def test_zips(clean):
    assert same(zipped(**{"a/b.csv": CLEAN, "README.txt": "x", "__MACOSX/._b.csv": "x"}), clean)
    assert same(zipped(**{"ml/ratings.csv": CLEAN, "ml/tags.csv": "x"}), clean)
    assert same(zipped(**{"a.csv": "x", "b.csv": CLEAN}), clean, table="b.csv")
    with pytest.raises(duckslope.DuckslopeError, match=r"--table one of: a\.csv, b\.csv"):
        build("data.zip")


def test_a_duckdb_table(clean):
    with duckdb.connect("source.duckdb") as connection:
        connection.register("given", clean)
        connection.execute(
            'create schema s; create table s."a ""b" as from given; create table other as select 1'
        )
    assert same("source.duckdb", clean, table='s.a "b')
    with pytest.raises(duckslope.DuckslopeError, match="--table one of: other, s"):
        build("source.duckdb")


def test_workbooks():
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("Reviews")
    for row in [
        ["User", "Item", "Stars", "Date", "Text"],
        [7.0, "007", 4.5, datetime(2021, 2, 3, 4), "a\nb"],
        [],
        [8, 7, "#DIV/0!"],
    ]:
        sheet.append(row)
    book.save("book.xlsx")
    with pytest.raises(duckslope.DuckslopeError, match='line 4: the rating "#DIV/0!"'):
        build("book.xlsx")
    assert read("book.xlsx", skip_bad_rows=True) == [(7, "007", 4.5, None, None, datetime(2021, 2, 3, 4))]


def test_frames(clean):
    import polars

    frame = clean.to_pandas().assign(junk=[1, "a"] * 12)
    assert same(frame.set_index(["user_id", "item_id"]), clean)
    assert same(frame.astype({"item_id": "category"}).iloc[::-1], clean)
    assert same(polars.from_arrow(clean), clean)
    with pytest.raises(duckslope.UsageError, match="Give a path"):
        build(42)


def test_json_keeps_ids_and_reports_bad_lines():
    lines = [
        '{"user": 7, "item": "a", "stars": "4"}',
        "",
        '{"user": "007", "x/y": {}, "item": "a", "stars": 3}',
        '{"user": ',
        "[1]",
    ]
    assert read(write("\n".join(lines)), "select user_id from users", skip_bad_rows=True) == [
        ("007",),
        ("7",),
    ]
    with pytest.raises(duckslope.DuckslopeError, match=r"line 4: the record is not a JSON object \(2 rows"):
        build("ratings.csv")
    with pytest.raises(duckslope.DuckslopeError, match="not valid JSON"):
        build(write(f"[{lines[0]},\n{lines[3]}"))


def test_votes_in_every_published_form():
    query = "select helpful_votes, total_votes from ratings"
    assert read(write('{"reviewerID": "a", "asin": "b", "overall": 5, "vote": "1,234"}'), query) == [
        (1234, None)
    ]
    assert read(table(("a", "b", 5, [3, 2]), columns=["user", "item", "overall", "helpful"]), query) == [
        (3, 2)
    ]
    with pytest.raises(duckslope.DuckslopeError, match="vote count"):
        build(write("user;item;score;helpfulness\na;b;5;1/-2\n"))


def test_a_snap_record_that_lost_its_first_line_is_not_merged_silently():
    record = "product/productId: {}\nreview/userId: a\nreview/score: 4.0\nreview/text: score: 1\n\n"
    content = record.format(1) + record.format(2) + record.split("\n", 1)[1]
    with pytest.raises(duckslope.DuckslopeError, match="line 6: the record has a field twice"):
        build(write(content))


def test_names_and_reviews_stay_out_of_the_model():
    content = "user,item,rating,name,review\na,x,4,Zebedee,Quixotic\n"
    content += "b,x,Quixotic,Zebedee,\nZebedee,Quixotic,a,b,c,d\n"
    assert read(write(content), "select line, reason from skipped_rows", skip_bad_rows=True) == [
        (3, "the rating is not a finite number"),
        (4, "the row has 6 fields, not 5"),
    ]
    assert not any(word in Path("model.duckdb").read_bytes() for word in (b"Zebedee", b"Quixotic"))


def test_files_with_no_header():
    wide = write("x,a,b,9,4\nx,a,c,9,5\n")
    with pytest.raises(duckslope.DuckslopeError, match="5 and no header"):
        build(wide)
    assert read(
        wide, "select item_id, rating from ratings", user_column=2, item_column=3, rating_column=5
    ) == [("b", 4), ("c", 5)]
    with pytest.raises(duckslope.DuckslopeError, match="--time-column none"):
        build(write("".join(f"{n},1,3,5\n" for n in range(20))))
    assert len(read("ratings.csv", time_column="none")) == 20


@pytest.mark.parametrize(
    ("values", "mentions"),
    [
        ([1, 2, 3, 4, 5, 45], "line 6: the rating 45 lies far from the others, which run from 1 to 5"),
        ([-9.5, 0, 8, 99, 99, 99, 99], "--unrated 99"),
        ([1, 5, 3, -999], "the rating -999 lies far"),
        ([1, 2, 3, 4, 5] * 40 + [10], "the rating 10 lies far"),
        ([1613347200, 1611100800], "looks like an id or a time"),
        (range(1, 300), "--rating-column"),
    ],
)
def test_implausible_ratings_need_a_stated_scale(values, mentions):
    ratings = table(*[(n, 1, value) for n, value in enumerate(values)])
    with pytest.raises(duckslope.DuckslopeError, match=mentions):
        build(ratings)
    if max(values) < 1e9:
        assert len(read(ratings, scale=(min(values), max(values)))) == len(values)


@pytest.mark.parametrize(
    "values", [[5] * 50 + [4, 1], [-10, 0, 9.9], [0, 1], [20, 85, 90, 95, 100], [1, 2, 3, 10]]
)
def test_unusual_but_plausible_ratings(values):
    assert len(read(table(*[(n, 1, value) for n, value in enumerate(values)]))) == len(values)


def dated(*times, items="xy"):
    return write(
        "user;item;rating;date\n"
        + "".join(
            f"a;{item};{n + 1};{time}\n" for n, (item, time) in enumerate(zip(items, times, strict=True))
        )
    )


@pytest.mark.parametrize(
    "times",
    [
        ("03/02/2021", "15/02/2021"),
        ("2/3/21 12:00 AM", "2/15/21 0:00"),
        ("03.02.2021", "15.02.2021, 00:00:00"),
        ("3-Feb-21", "February 15, 2021"),
        ("20210203", "20210215"),
        ("44230", "44242"),
    ],
)
def test_dates(times):
    assert read(dated(*times), "select rated_at from ratings") == [
        (datetime(2021, 2, 3),),
        (datetime(2021, 2, 15),),
    ]


def test_unclear_dates_stop_only_what_they_would_change(caplog):
    query = "select rating, rated_at from ratings"
    assert read(dated("02/03/2021", "01/02/2021", items="xx"), query) == [(1, None)]
    assert "--date-order" in caplog.text
    with pytest.raises(duckslope.DuckslopeError, match="--date-order"):
        duckslope.evaluate(dated("01/02/2021", "02/01/2021"), split="time")
    with pytest.raises(duckslope.DuckslopeError, match="decides which of two ratings"):
        build(dated("01/02/2021", "02/01/2021", items="xx"))
    assert read("ratings.csv", query, date_order="month-first") == [(2, datetime(2021, 2, 1))]
    with pytest.raises(duckslope.DuckslopeError, match="the time"):
        build(dated("13/02/2021", "02/13/2021"))


def test_limits(monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(formats, "_ALWAYS_ALLOWED_BYTES", 0)
    deep = '{"user": 1, "item": 1, "rating": 1, "x": ' + "[" * 300 + "]" * 300 + "}"
    for content, mentions in [
        (CLEAN + "x" * 1001 + "\n", "line 26: the line is past the limit"),
        (deep, "nested past the limit"),
        (f"[{deep}]", "nested past the limit"),
        (gzip.compress(b"a" * 10**6), "200 times its size"),
        (gzip.compress(CLEAN.encode())[:-30], "damaged"),
        (b"PK\3\4 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as"),
    ]:
        with pytest.raises(duckslope.DuckslopeError, match=mentions):
            build(write(content))
    assert len(read(write(deep.replace("[" * 300, '"' + "[" * 300).replace("]}", ']"}')))) == 1


def test_the_other_inputs_use_the_same_reader():
    links = write(gzip.compress(b'{"truster": "ana", "trustee": "bj\\u00f6rn"}'), "links.json.gz")
    with build(
        INPUTS / "clean.csv", network=links, items=pa.table({"asin": ["007"], "title": ["Bond"]})
    ) as model:
        assert rows(model, "select other_user_id from user_trust where is_stated") == [("björn",)]
        assert model.predict_pairs(INPUTS / "workbook.xlsx")["is_rated"].to_pylist() == [True] * 24


@pytest.mark.parametrize("separator", ["\t", ","])
def test_two_stray_quote_marks_do_not_merge_their_rows(separator):
    content = 'user,title,item,rating\na,"Big pan,x,1\nb,Pan 12",y,5\nc,Pot,z,3\n'.replace(",", separator)
    assert read(write(content), "select user_id, item_id, rating from ratings") == [
        ("a", "x", 1),
        ("b", "y", 5),
        ("c", "z", 3),
    ]


def test_a_nested_id_is_refused_and_not_copied():
    write('{"user": {"name": "Zebedee"}, "item": 1, "rating": 3}\n{"user": "[a]", "item": 1, "rating": 3}\n')
    with pytest.raises(duckslope.DuckslopeError, match="line 1: an id is a list or an object"):
        build("ratings.csv")
    assert read("ratings.csv", "select user_id from users", skip_bad_rows=True) == [("[a]",)]
    assert b"Zebedee" not in Path("model.duckdb").read_bytes()


def test_a_zip_that_only_looks_like_a_workbook():
    with pytest.raises(duckslope.DuckslopeError, match="damaged"):
        build(zipped(**{"xl/workbook.xml": "<a/>"}))


TYPED_COLUMNS = {
    "narrow floats": {"rating": pa.array([3.7, 1.1], pa.float32())},
    "decimals": {"rating": pa.array([3, 1]).cast(pa.decimal128(20, 1))},
    "truth values": {"rating": [True, False]},
    "numbers as text": {"user_id": ["7", "8"], "item_id": ["007", "7"], "rating": ["4,5", "2"]},
    "categories": {"user_id": pa.array(["a", "b"]).dictionary_encode()},
    "bytes": {"user_id": ["é".encode(), b"b"]},
    "huge ids": {"user_id": pa.array([2**63, 1], pa.uint64()), "item_id": [1.0, 2.0]},
    "vote pairs": {"helpful": [[1, 4], None]},
    "no votes": {"helpful_votes": [None, None], "total_votes": [None, None]},
    "zoned times": {"time": pa.array([10**18, None], pa.timestamp("ns", "Asia/Tokyo"))},
    "dates": {"time": pa.array([19000, 19001], pa.date32())},
    "names that differ in case": {"note": [1, 2], "Note": [3, 4], "rowid": [9, 9], "time": [1.6e9, 1.7e9]},
}


@pytest.mark.parametrize("case", TYPED_COLUMNS)
def test_parquet_reads_like_the_same_table_in_memory(case):
    ratings = pa.table({"user_id": [1, 2], "item_id": [1, 2], "rating": [4, 2]} | TYPED_COLUMNS[case])
    Path("rating=1").mkdir()
    pq.write_table(ratings, path := "rating=1/it's [a]?*.parquet")
    pq.write_table(ratings, "rating=1/it's a decoy.parquet")
    with build(ratings) as model:
        expected = rows(model, "from ratings")
    with build(path) as model:
        assert (rows(model, "from ratings"), rows(model, "from skipped_rows")) == (expected, [])


def test_parquet_that_is_damaged_inside(run):
    pq.write_table(pa.table({"user": range(999), "item": range(999), "rating": [1, 2, 3] * 333}), "a.parquet")
    whole = Path("a.parquet").read_bytes()
    assert "damaged" in run("build", write(whole[:4] + b"?" * 99 + whole[103:], "a.parquet"), status=1).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", [b"h\xe9.parquet", b"a\\[b].parquet"])
def test_parquet_under_any_name(name):
    pq.write_table(table((1, 2, 3)), "plain.parquet")
    with build(Path("plain.parquet").rename(os.fsdecode(name))) as model:
        assert rows(model, "select user_id, item_id, rating from ratings") == [(1, 2, 3)]
