"""`evaluate MODEL --test FILE`."""

import json
import lzma
from math import log2, sqrt
from pathlib import Path
from statistics import fmean, stdev

import pyarrow.parquet as pq
import pytest
from helpers import ORDERS, ROOT, SAMPLE, alter, build, events, rows, table, write

import duckslope


def earlier_and_later(path, time):
    whole = pq.read_table(path).sort_by(time)
    cut = whole[time][len(whole) * 4 // 5]
    n_earlier = sum(moment.as_py() <= cut.as_py() for moment in whole[time])
    return whole.slice(0, n_earlier), whole.slice(n_earlier)


RATINGS, LATER_RATINGS = earlier_and_later(SAMPLE, "rated_at")
EVENTS, LATER_EVENTS = earlier_and_later(ORDERS, "ordered_at")


def by_name(board):
    return {row.get("method") or (row.get("list", "recommendations"), row["ranker"]): row for row in board}


def test_later_ratings_score_as_they_do_on_the_models_own_input(run, shared_model):
    path = shared_model("earlier_ratings", RATINGS)
    pq.write_table(LATER_RATINGS, "later.parquet")
    result = run("evaluate", path, "--test", "later.parquet", "--format", "json")
    found = by_name(json.loads(result.stdout))
    errors = duckslope.evaluate(RATINGS, ["baseline", "fused_weighted"], test=LATER_RATINGS).to_pylist()
    lists = duckslope.evaluate(RATINGS, test=LATER_RATINGS, top=10).to_pylist()
    expected = by_name(errors + lists)
    assert found.keys() == expected.keys() - {("recommendations", "prediction")}
    for name, row in found.items():
        figures = ["rmse", "mae", "n_test"] if row["method"] else ["ndcg", "recall", "n_users", "margin"]
        assert [row[key] for key in figures] == pytest.approx([expected[name][key] for key in figures])
    assert f"later ratings: {found['fused_weighted']['rmse']:.3f}, against" in result.stderr
    assert "duckslope build" not in result.stderr


def test_later_orders_score_as_they_do_on_the_models_own_input(shared_model):
    path = shared_model("earlier_events", None, events=EVENTS)
    found = by_name(duckslope.evaluate(path, test=LATER_EVENTS, top=5).to_pylist())
    expected = by_name(duckslope.evaluate(events=EVENTS, test=LATER_EVENTS, top=5).to_pylist())
    assert {name: row["ndcg"] for name, row in found.items()} == pytest.approx(
        {name: row["ndcg"] for name, row in expected.items()}
    )
    assert ("buy_again", "default") in found


def test_orders_score_the_lists_of_a_model_of_ratings_and_the_columns_stay_the_same(shared_model):
    path = shared_model("earlier_ratings", RATINGS)
    by_orders = duckslope.evaluate(path, test=LATER_EVENTS, rating_column="none")
    by_ratings = duckslope.evaluate(path, test=LATER_RATINGS)
    assert by_orders.schema == by_ratings.schema
    assert set(by_orders["list"].to_pylist()) == {"recommendations"}


@pytest.mark.parametrize("is_old", [False, True], ids=["today's format", "format 1"])
def test_it_is_the_stored_lists_that_are_scored(shop, is_old):
    old = ROOT / "tests/store/format_1/updated.duckdb.xz"
    Path("model.duckdb").write_bytes(lzma.decompress(old.read_bytes()) if is_old else shop.path.read_bytes())
    alter("delete from recommendations where rank = 1")
    wanted = alter("select user_id, item_id, 5 from recommendations where rank = 3")
    board = by_name(duckslope.evaluate("model.duckdb", test=table(*wanted)).to_pylist())
    ours = board["recommendations", "default"]
    assert (ours["ndcg"], ours["hit_rate"], ours["n_users"]) == pytest.approx((1 / log2(4), 1, len(wanted)))


def test_the_margin_of_lists_is_two_standard_errors_of_each_users_gain(shop):
    listed = rows(shop, "select user_id, item_id, rank from recommendations where rank = user_id % 9 + 1")
    most_rated = [
        item for (item,) in rows(shop, "select item_id from items order by n_ratings desc, item_id")
    ]
    rated = set(rows(shop, "select user_id, item_id from ratings"))
    gains = []
    for user, item, rank in listed:
        place = [other for other in most_rated if (user, other) not in rated].index(item) + 1
        gains.append(1 / log2(rank + 1) - (place <= 10) / log2(place + 1))
    test = table(*[(user, item, 5) for user, item, _ in listed])
    ours = by_name(duckslope.evaluate(shop.path, test=test).to_pylist())["recommendations", "default"]
    assert (ours["gain"], ours["margin"]) == pytest.approx(
        (fmean(gains), 2 * stdev(gains) / sqrt(len(gains)))
    )


def test_rows_that_the_model_has_are_not_scored(run, shop, orders):
    for model, test in [(shop, SAMPLE), (orders, ORDERS)]:
        assert "before the update" in run("evaluate", model.path, "--test", test, status=1).stderr


def test_a_day_on_which_nobody_liked_anything_still_scores_predictions(run, small):
    result = run("evaluate", small, "--test", write("user,item,rating\nann,z,1\n", "later.csv"))
    assert "lists cannot be judged" in result.stderr
    assert "fused_weighted" in result.stdout


def test_the_test_file_is_read_as_the_model_was():
    columns = ("who", "what", "marks")
    options = {"user_column": "who", "item_column": "what", "rating_column": "marks", "anonymous": "guest"}
    path = build(table((1, 1, 5), (1, 2, 1), (2, 1, 4), columns=columns), **options).path
    board = duckslope.evaluate(path, test=table(("2", 2, 2), ("guest", 2, 5), columns=columns))
    assert board["n_test"].to_pylist() == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "status", "mentions"),
    [
        (["--trust", "off"], 2, "Leave out --trust"),
        (["--top", 51], 2, "stores 50"),
        (["--method", "factors"], 1, "has no factors"),
        (["--rating-column", "stars"], 1, "'stars'"),
    ],
)
def test_mistakes(run, small, arguments, status, mentions):
    later = write("user,item,rating\nann,z,5\n", "later.csv")
    assert mentions in run("evaluate", small, "--test", later, *arguments, status=status).stderr


def test_a_bad_rating_is_not_taken_for_an_order(run, small):
    later = write("user,item,rating\nann,z,five\n", "later.csv")
    assert "line 2" in run("evaluate", small, "--test", later, status=1).stderr


def test_orders_of_strangers_cannot_judge_a_model(orders):
    with pytest.raises(duckslope.DuckslopeError, match="same ids"):
        duckslope.evaluate(orders.path, test=events(("stranger", 1003)))
