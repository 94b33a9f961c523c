"""A time is read rightly or refused."""

from datetime import datetime

import duckdb
import pytest
from helpers import write
from reading import read, read_all, refusal

import duckslope

DAY, AFTERNOON = datetime(2021, 2, 15), datetime(2021, 2, 15, 15, 4)
TEXTS = {
    DAY: [
        *("2021-02-15", "2021/2/15", "2021.02.15", "15/02/2021", "15.02.21", "15. 2. 2021", "15-Feb-21"),
        *("February 15, 2021", "Monday, 15th February 2021", "02 15, 2021", "2021-02-15 12:00 AM"),
    ],
    AFTERNOON: [
        *("2021-02-15T15:04:00Z", "2021-02-15 15:04", "2021-02-15 15:04:00.000 UTC", "20210215T150400Z"),
        *(
            "2021-02-15 03:04:00 PM",
            "2021-02-15 3:04pm",
            "Feb 15, 2021 at 3:04\u202fp.m.",
            "15.02.2021, 15:04",
        ),
        *("2021-02-15T16:04+01", "2021-02-15 20:34:00 +0530", "2021-02-15T11:34:00.0-03:30"),
        *("2021-02-15 07:04:00 PST", "15/02/2021 10:04 AM EST", "2021-02-15 16:04:00 Europe/Paris"),
        *("Mon, 15 Feb 2021 15:04:00 GMT", "Mon Feb 15 16:04:00 +0100 2021"),
        "Mon Feb 15 2021 16:04:00 GMT+0100 (Central European Standard Time)",
    ],
    None: ["", "NaT", "0000-00-00 00:00:00", "-1"],
}


def dated(*times, item=None):
    rows = (f"a;{item or n};{n % 5 + 1};{time}\n" for n, time in enumerate(times))
    return write("user;item;rating;date\n" + "".join(rows))


@pytest.mark.parametrize("expected", TEXTS, ids=str)
def test_text(expected):
    texts = TEXTS[expected]
    assert dict(zip(texts, read(dated(*texts), "rated_at"), strict=True)) == dict.fromkeys(texts, (expected,))


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ((1613401440, 1613401440000, 1613401440000000, 1613401440000000000), AFTERNOON),
        ((20210215150400,), AFTERNOON),
        ((202102151504,), AFTERNOON),
        ((2021021515,), datetime(2021, 2, 15, 15)),
        ((20210215,), DAY),
        ((202102,), datetime(2021, 2, 1)),
        ((2021,), datetime(2021, 1, 1)),
        ((44242.6277778,), AFTERNOON),
    ],
)
def test_numbers(numbers, expected):
    assert read(dated(*numbers, 0), "rated_at") == [(expected,)] * len(numbers) + [(None,)]


def test_a_counter_keeps_its_order(summary):
    assert read(dated(20, 3, item="x")) == [("a", "x", 1)]
    assert "small numbers" in summary.text


def test_what_is_unclear_is_a_bad_row():
    bad = [
        *("81", "2019", "1613401440", "soon", "infinity", "-inf", "1e300", "2021-02-30", "Feb 15", "15:04"),
        *("2021-02-15 10:00:00 CST", "2021-02-15 10:00:00 Mars/Base", "2021-02-15 15:00 PM", "12021-02-15"),
        *("2021-02-15 10:00:00 +99", "2021-02-15 25:00:00", "2021-02-15 (BC)", "15/02/202", "0000-01-01"),
    ]
    found = read_all(dated(*bad, "2021-02-15"), "rated_at", skip_bad_rows=True)
    assert (found.ratings, len(found.skipped)) == ([(DAY,)], len(bad))
    for usual in (1613401440, 20210215, 44242):
        assert 'line 3: the time "81"' in refusal(dated(usual, 81, usual))


@pytest.mark.parametrize(
    "time",
    [
        "date 'infinity'",
        "date '5000000-01-01'",
        "timestamp '-infinity'",
        "timestamptz '12021-01-01'",
        "1e308",
    ],
)
def test_a_typed_time_out_of_range_is_a_bad_row(time):
    duckdb.execute(f"copy (select 1 as user, 2 as item, 3 as rating, {time} as time) to 'far.parquet'")
    assert "far.parquet, line 1: the time" in refusal("far.parquet")


def test_the_column_tells_the_order_of_day_and_month():
    expected = [(datetime(2021, 2, 3),), (DAY,)]
    assert read(dated("03/02/2021", "15/02/2021"), "rated_at") == expected
    assert read(dated("2/3/21 12:00 AM", "2/15/21 0:00"), "rated_at") == expected
    assert "the time" in refusal(dated("13/02/2021", "02/13/2021"))


def test_unclear_dates_stop_only_what_they_would_change(summary):
    assert read(dated("02/03/2021", "01/02/2021", item="x"), "rating, rated_at") == [(1, None)]
    assert "--date-order" in summary.text
    with pytest.raises(duckslope.DuckslopeError, match="--date-order"):
        duckslope.evaluate(dated("01/02/2021", "02/01/2021"), split="time")
    assert "decides which of two ratings" in refusal(dated("01/02/2021", "02/01/2021", item="x"))
    assert read("ratings.csv", "rating, rated_at", date_order="month-first") == [(2, datetime(2021, 2, 1))]
