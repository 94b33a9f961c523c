"""Which column is taken for what."""

from collections import Counter
from datetime import datetime

import pytest
from helpers import table, write
from reading import ALL, read, refusal

from duckslope.inputs.layouts import ROLES

# The header of each export. A capital after the = marks the user, item, rating, helpful, no or total
# votes, or the date.
EXPORTS = {
    "Yelp": "review_id,user_id=U,business_id=I,stars=R,useful=H,funny,cool,text,date=D",
    "Steam": "app_id=I,app_name,timestamp_created,timestamp_updated=D,recommended=R,votes_helpful=H,"
    "author.steamid=U",
    "Sephora": "author_id=U,rating=R,is_recommended,helpfulness,total_feedback_count=T,"
    "total_neg_feedback_count=N,total_pos_feedback_count=H,submission_time=D,product_id=I,product_name",
    "anime list": "username=U,anime_id=I,my_watched_episodes,my_score=R,my_status,my_last_updated=D",
    "shop": "Product ID=I,Review Score=R,Display Name,Email=U,Votes Up=H,Votes Down=N,Review Creation Date=D",
    "shop without ids": "product_handle=I,rating=R,author,email=U,body,created_at=D",
}
VALUES = {"U": "ann", "I": "mug", "R": "4", "H": "2", "N": "3", "T": "5", "D": "2021-02-15", "": "other"}


@pytest.mark.parametrize("export", EXPORTS)
def test_known_exports(export):
    names, _, marks = zip(*(column.partition("=") for column in EXPORTS[export].split(",")), strict=True)
    content = ",".join(names) + "\n" + ",".join(VALUES[mark] for mark in marks)
    votes = (2 if "H" in marks else None, 5 if "N" in marks else None)
    assert read(write(content), ALL) == [
        ("ann", "mug", 4, *votes, datetime(2021, 2, 15) if "D" in marks else None)
    ]


def test_no_name_has_two_roles():
    names = Counter(name for role in ROLES for group in role.names for name in group.split())
    assert [name for name, count in names.items() if count > 1] == []


def test_all_missing_columns_are_named_at_once():
    message = refusal(write("who,what,rating\na,b,3\n"), time_column="day")
    assert all(words in message for words in ("--user-column", "--item-column", "'day'", "'who'", "--query"))


def test_a_likely_column_that_is_not_used_is_mentioned(summary):
    write("user,item,rating,purchase_date,was_helpful,sentiment\na,b,3,2021-01-01,1,good\n")
    read("ratings.csv")
    assert "'purchase_date'. If that is the time, give --time-column" in summary.text
    assert "'was_helpful'. If that is the helpful votes, give --helpful-column" in summary.text
    summary.clear()
    read("ratings.csv", time_column="none", helpful_column="none")
    assert "Not used" not in summary.text


@pytest.mark.parametrize("header", ["", "0,1,2\n", "V1,V2,V3\n", "_c0,_c1,_c2\n"])
def test_columns_without_names_are_taken_in_order(summary, header):
    assert read(write(header + "5,6,4\n7,6,3\n")) == [(5, 6, 4), (7, 6, 3)]
    assert "no header, so user_id from 'column_1', item_id from 'column_2'" in summary.text


def test_the_index_of_pandas_is_no_user():
    assert read(write(",0,1,2\n0,5,6,4\n1,7,6,3\n")) == [(5, 6, 4), (7, 6, 3)]


@pytest.mark.parametrize(
    ("row", "options", "expected"),
    [
        (
            "0439139597,A2MADEUPUSER{n},4",
            {"user_column": 2, "item_column": 1},
            ("A2MADEUPUSER0", "0439139597", 4),
        ),
        ("7,u{n}@example.com,4", {"user_column": 2, "item_column": 1}, ("u0@example.com", 7, 4)),
        ("ann,3.5,{n}", {"item_column": 3, "rating_column": 2}, ("ann", 0, 3.5)),
        ("{n},1,3,5", {"time_column": "none"}, (0, 1, 3)),
        ("x,a,{n},9,4", {"user_column": 2, "item_column": 3, "rating_column": 5}, ("a", 0, 4)),
    ],
)
def test_data_that_speaks_against_the_usual_order_needs_the_options(row, options, expected):
    message = refusal(write("\n".join(row.format(n=n) for n in range(5))))
    assert "no header" in message
    assert all(f"--{option.replace('_', '-')}" in message for option in options)
    assert read("ratings.csv", **options)[0] == expected


def test_the_busiest_user_is_named_when_many_rows_are_repeats(summary):
    read(table(("ann", 1, 5), ("ann", 1, 4), *[("Guest", 1, 3)] * 9))
    assert "'Guest', with 8. If that id stands for nobody, give it with --anonymous" in summary.text


def test_remembered_choices_never_override_a_header():
    remembered = {"user_column": "2", "item_column": "1", "rating_column": "mark"}
    assert read(write("user,item,rating\na,x,3\n"), remembered=remembered) == [("a", "x", 3)]
    assert read(write("what,who,mark\nx,a,3\n"), remembered=remembered) == [("a", "x", 3)]
    assert "'mark'" in refusal(write("x,a,3\n"), remembered=remembered)


@pytest.mark.parametrize(
    ("names", "cells", "options", "expected"),
    [
        ("vote", "1,234", {}, (1234, None)),
        ("helpful", "[3, 4]", {}, (3, 4)),
        ("helpful;unhelpful", ";2", {}, (0, 2)),
        ("helpful;unhelpful", ";", {}, (None, None)),
        ("up;down", "3;1", {"helpful_column": "up", "unhelpful_column": "down"}, (3, 4)),
        ("not_helpful;total_votes", "1;5", {}, (4, 5)),
    ],
)
def test_votes(names, cells, options, expected):
    content = f"user;item;rating;{names}\na;b;5;{cells}\n"
    assert read(write(content), "helpful_votes, total_votes", **options) == [expected]
