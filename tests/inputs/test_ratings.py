"""What becomes of each input row."""

import math
import random

import pyarrow.parquet as pq
import pytest
from helpers import SAMPLE, table, write
from reading import ALL, read, read_all, refusal

from duckslope import DuckslopeError
from duckslope.engines import Engine
from duckslope.inputs import check_ratings
from duckslope.settings import InputOptions, Resources

HEADER = "user_id,item_id,rating\n"


@pytest.mark.parametrize(
    ("content", "mentions"),
    [
        (HEADER + "a,b,\n", "no ratings"),
        (HEADER + "a,b,3\n,c,4\n ,d,4\n", "2 of 3 rows have no user id"),
        (HEADER + "a,b,3\n\na,c,inf\n", 'line 4: the rating "inf"'),
        (HEADER + "a,b,3\na,c,1e300\n", "line 3: the rating 1e+300 looks like an id"),
        (HEADER + "a,b,3\na,c,yes\n", 'line 3: the rating "yes"'),
        (HEADER + "a,b,3\na,c\na,d,4\n", "line 3: the row has 2 fields, not 3"),
        (HEADER + "a,b,3\na,c,4,5\na,d,4\n", "line 3: the row has 4 fields, not 3"),
        ('user,item,rating,text\na,b,3,"two\nlines"\na,c,x,\n', 'line 4: the rating "x"'),
        ("user,item,rating,helpful_votes,total_votes\na,b,3,-1,2\n", 'the vote count "-1"'),
        ("user,item,rating,helpful_yes,helpful_no\na,b,3,1,-2\n", 'the vote count "-2"'),
        ("user;item;score;helpfulness\na;b;5;1/-2\n", 'the vote count "1/-2"'),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_bad_row_gets_one_message(content, mentions):
    message = refusal(write(content))
    assert mentions in message
    assert "ratings.csv" in message


def test_rows_that_hold_no_rating_are_skipped_and_counted(summary):
    rows = [
        "1.0,x,3",
        "1.0,y,",
        "1.0,z,NaN",
        "2.0,x,0",
        "2.0,y,4",
        ",y,4",
        "2.0,\\N,4",
        "guest,y,1",
        "0.0,y,1",
    ]
    found = read_all(write(HEADER + "\n".join(rows)), unrated=0, anonymous=["guest", 0])
    assert found.ratings == [(1, "x", 3), (2, "y", 4)]
    assert [reason for _, reason in found.skipped] == ["not rated"] * 3 + ["no user", "no item"] + [
        "anonymous"
    ] * 2
    assert (
        "Kept 2 of 9 rows; skipped 3 not rated, 1 with no user, 1 with no item, 2 anonymous." in summary.text
    )
    assert read(table((1, 1, 3.0), (1, 2, math.nan), (1, 3, None), (None, 4, 2.0))) == [(1, 1, 3)]
    assert read(table((1, 1, 3), (None, 2, 3), (None, 3, 3)), skip_bad_rows=True) == [(1, 1, 3)]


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
    found = read_all([write(text), table(("second file", "x", 5))], "rating")
    assert (found.ratings, len(found.skipped)) == ([(5,)] * 7, 7)


def test_row_order_changes_nothing():
    ratings = pq.read_table(SAMPLE)
    shuffled = ratings.take(random.Random(1).sample(range(len(ratings)), len(ratings)))
    assert set(read(shuffled, ALL)) == set(read(SAMPLE, ALL))


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["1", "-2", "9223372036854775807"], [1, -2, 2**63 - 1]),
        (["42.0", "7.00", "8"], [42, 7, 8]),
        (["1", "9223372036854775808"], None),
        (["7", "007"], None),
        (["1.0", "1.5"], None),
        (["1000", "1e3", "+1", "1.0", "-0", "0x10"], None),
        (["NA", "t", "null"], None),
    ],
)
def test_ids_are_integers_only_if_all_are_whole_numbers(ids, expected):
    content = HEADER + "".join(f"{user},x,3\n" for user in ids)
    assert read(write(content), "user_id") == [(user,) for user in expected or ids]


@pytest.mark.parametrize("other", ["ZOË", " zoë", "zoe\u0308", "\uff5aoë"])
def test_ids_that_look_alike_are_kept_apart_and_named(summary, other):
    assert read(table(("zoë", 1, 5), (other, 1, 4), ("zoe", 1, 3)), "user_id") == [
        ("zoë",),
        (other,),
        ("zoe",),
    ]
    assert f"{other!a}" in summary.text


def test_a_models_own_table_keeps_its_ids_and_may_lack_none():
    with Engine(Resources()) as engine:
        stored = engine.store("select '42.0' as user_id, '\\N' as item_id, 3e0 as rating", "test")
        checked = check_ratings(engine, stored, "ratings", InputOptions())
        assert engine.rows(f"select user_id, item_id from {checked.table}", "test") == [
            {"user_id": "42.0", "item_id": "\\N"}
        ]
        engine.execute(f"insert into {stored} values (null, 'y', 1)", "test")
        with pytest.raises(DuckslopeError, match="line 2: the user id is empty"):
            check_ratings(engine, stored, "ratings", InputOptions())


def rated(values):
    return table(*[(n, 1, value) for n, value in enumerate(values)])


@pytest.mark.parametrize(
    ("values", "mentions"),
    [
        ([1, 2, 3, 4, 5, 45], "line 6: the rating 45 lies far from the others, which run from 1 to 5"),
        ([-9.5, 0, 8, 99, 99, 99, 99], "--unrated 99"),
        ([1, 5, 3, -999], "the rating -999 lies far"),
        ([1, 2, 3, 4, 5] * 40 + [10], "the rating 10 lies far"),
        ([0] * 60 + [1, 2, 3, 4] + [5, 6, 7, 8, 9, 10] * 6, "--unrated 0"),
        ([-1] * 3 + [1, 2, 3, 4, 5] * 9, "--unrated -1"),
        (range(1, 300), "--rating-column"),
    ],
)
def test_implausible_ratings_need_a_stated_scale(values, mentions):
    assert mentions in refusal(rated(values))
    assert len(read(rated(values), scale=(min(values), max(values)))) == len(values)


@pytest.mark.parametrize(
    "values",
    [
        *([5] * 50 + [4, 1], [-10, 0, 9.9], [20, 85, 90, 95, 100], [1, 2, 3, 10], [0, 1] * 9, [-1, 1] * 9),
        *([-1, 0, 1] * 9, [0, 0.5, 1] * 9, [0] * 20 + list(range(11)) * 3),
    ],
)
def test_unusual_but_plausible_ratings(values):
    assert len(read(rated(values))) == len(values)
