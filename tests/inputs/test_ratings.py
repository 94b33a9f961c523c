"""What becomes of each input row."""

import math
import random
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import SAMPLE, build, rows, table, write

import duckslope

HEADER = "user_id,item_id,rating\n"


@pytest.mark.parametrize(
    ("content", "mentions"),
    [
        ("", "no ratings"),
        (HEADER, "no ratings"),
        (HEADER + "a,b,\n", "no ratings"),
        ("user_id,item_id\na,b\n", "--rating-column"),
        (HEADER + "a,b,3\n,c,4\n", "line 3: the user id is empty"),
        (HEADER + "a, ,3\n", "line 2: the item id is empty"),
        (HEADER + "a,b,3\n\na,c,inf\n", 'line 4: the rating "inf"'),
        (HEADER + "a,b,3\na,c,1e300\n", "line 3: the rating 1e+300 looks like an id"),
        (HEADER + "a,b,3\na,c\na,d,4\n", "line 3: the row has 2 fields, not 3"),
        (HEADER + "a,b,3\na,c,4,5\na,d,4\n", "line 3: the row has 4 fields, not 3"),
        ('user,item,rating,text\na,b,3,"two\nlines"\na,c,x,\n', 'line 4: the rating "x"'),
        ("user,item,rating,helpful_votes,total_votes\na,b,3,-1,2\n", 'the vote count "-1"'),
        ("user,item,rating,date\na,b,3,soon\n", 'the time "soon"'),
        (bytes(range(256)) * 10, "not text"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_bad_text_gets_one_message(run, tmp_path, content, mentions):
    result = run("build", write(content), status=1)
    (error,) = [line for line in result.stderr.splitlines() if line.startswith("Error")]
    assert mentions in error
    assert "ratings.csv" in error
    assert [path.name for path in tmp_path.iterdir()] == ["ratings.csv"]


@pytest.mark.parametrize(
    ("ratings", "mentions"),
    [
        (table((1, 1, 3.0), (None, 2, 3.0)), "line 2: the user id is empty"),
        (table((1, 1, 3.0), (2, 2, -math.inf)), 'line 2: the rating "-inf"'),
        (table((1, 1, 3.0)).slice(0, 0), "no ratings"),
        (table((1, [1], 3.0)), "--item-column"),
    ],
)
def test_bad_parquet_gets_one_message(run, ratings, mentions):
    pq.write_table(ratings, "ratings.parquet")
    assert mentions in run("build", "ratings.parquet", status=1).stderr


def test_missing_and_damaged_files(run):
    assert "No such file" in run("build", "absent.csv", status=1).stderr
    whole = SAMPLE.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:4] + bytes(2000) + whole[2004:], b"text"):
        assert "damaged" in run("build", write(damaged, "damaged.parquet"), status=1).stderr


def test_unrated_rows_are_skipped_and_counted(run):
    result = run("build", write(HEADER + "a,x,3\na,y,\na,z,NaN\nb,x,0\nb,y,4\n"), "--unrated", "0")
    assert "Kept 2 of 5 rows; skipped 3 not rated." in result.stderr
    with duckslope.open("ratings.duckdb") as model:
        assert rows(model, "select file, line, reason from skipped_rows") == [
            ("ratings.csv", line, "not rated") for line in (3, 4, 5)
        ]
    with build(table((1, 1, 3.0), (1, 2, math.nan), (1, 3, None))) as model:
        assert rows(model, "select item_id from ratings") == [(1,)]


def test_the_latest_rating_wins_then_the_later_row():
    text = """user,item,rating,date
        later date first,x,5,2021-03-02
        later date first,x,1,2021-03-01
        same date,x,1,2021-03-01
        same date,x,5,2021-03-01
        no date,x,1,
        no date,x,5,
        one date,x,5,2021-03-01
        one date,x,1,
        then unrated,x,5,2021-03-01
        then unrated,x,,2021-03-02
        zones,x,5,2021-03-01T10:00:00-05:00
        zones,x,1,2021-03-01T12:00:00+02:00
        second file,x,1,
    """
    with build([write(text), table(("second file", "x", 5))]) as model:
        assert rows(model, "select rating, count(*) from ratings group by all") == [(5, 7)]
        assert rows(model, "select count(*) from skipped_rows") == [(7,)]


def test_row_order_changes_nothing(shop):
    shuffled = pq.read_table(SAMPLE).to_pylist()
    random.Random(1).shuffle(shuffled)
    with build(pa.Table.from_pylist(shuffled), threads=1) as model:
        for query in (
            "from ratings",
            "select round(prediction, 9) from predictions where user_id = 7 order by item_id",
        ):
            assert rows(model, query) == rows(shop, query)


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["1", "-2", "9223372036854775807"], [-2, 1, 2**63 - 1]),
        (["1", "9223372036854775808"], ["1", "9223372036854775808"]),
        (["7", "007"], ["007", "7"]),
        (["1000", "1e3", "+1", "1.0", "-0"], ["+1", "-0", "1.0", "1000", "1e3"]),
        (["NA", "t", "null"], ["NA", "null", "t"]),
    ],
)
def test_ids_are_integers_only_if_they_print_back_the_same(ids, expected):
    with build(write(HEADER + "".join(f"{user},x,3\n" for user in ids))) as model:
        assert rows(model, "select user_id from users") == [(user,) for user in expected]


def test_one_odd_id_far_down_makes_the_column_text():
    with build(write(HEADER + "".join(f"{n},{n},3\n" for n in range(100_000)) + "007,1,3\n")) as model:
        assert rows(model, "select user_id from users where user_id in ('7', '007')") == [("007",), ("7",)]


def test_typed_columns_keep_their_meaning():
    ratings = pa.table(
        {
            "user_id": pa.array([1.0, 2.0]),
            "item_id": pa.array(["a", "b"]).dictionary_encode(),
            "rating": pa.array([3.7, 1], pa.float32()),
            "rated_at": pa.array(
                [datetime(2021, 1, 1, 12, tzinfo=UTC)] * 2, pa.timestamp("ns", "Asia/Tokyo")
            ),
        }
    )
    with build(ratings) as model:
        assert rows(model, "from ratings")[0] == (1, "a", 3.7, None, None, datetime(2021, 1, 1, 12))


@pytest.mark.parametrize(
    "time", ["1613347200", "1613347200000", "2021-02-15", "2021/02/15", "2021-02-15T00:00:00Z"]
)
def test_times(time):
    with build(write(f"a\tb\t3\t{time}\n")) as model:
        assert rows(model, "select rated_at from ratings") == [(datetime(2021, 2, 15),)]


def test_paths_names_and_ids_stay_data():
    nasty = "it's {{ 1 }} *?[x]; --\n"
    write(f'"who\'s ""it""",item,rating\n"{nasty}x",b,3\n', nasty + ".csv")
    with duckslope.build(nasty + ".csv", user_column='who\'s "it"') as model:
        assert model.path.name == nasty + ".duckdb"
        assert model.predict_row(nasty + "x", "b", "baseline").to_pylist()[0]["is_rated"]


def test_trust_settings_that_leave_nothing_are_refused(run):
    assert "--unvoted keep" in run("build", write(HEADER + "a,b,3\n"), "--unvoted", "drop", status=1).stderr
