"""The Python interface."""

from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import SAMPLE, build, rows, table, write

import duckslope


def test_an_id_is_the_same_as_number_and_as_text(shop):
    (expected,) = rows(shop, "select prediction from predictions where user_id = 42 and item_id = 1003")[0]
    assert [shop.predict(user, 1003) for user in (42, "42", 42.0)] == [pytest.approx(expected)] * 3
    with build(table(("42", "a", 1), ("042", "a", 5), ("42", "b", 1))) as model:
        assert model.predict(42, "a") == model.predict("42", "a") != model.predict("042", "a")


@pytest.mark.parametrize(("user", "item"), [("nobody", 1003), ("042", 1003), (42, 10**30), (-1, "nothing")])
def test_unknown_ids_get_the_baseline_and_a_notice(shop, caplog, user, item):
    reference = Reference(pq.read_table(SAMPLE).to_pylist())
    (row,) = shop.predict_row(user, item).to_pylist()
    assert row["prediction"] == pytest.approx(reference.base(user, item))
    assert (str(row["user_id"]), row["is_fallback"], row["is_rated"]) == (str(user), True, False)
    assert "Unknown" in caplog.text


@pytest.mark.parametrize("header", ["", "User,Item\n"])
def test_pairs_come_back_in_their_order_with_repeats(shop, header):
    answer = shop.predict_pairs(write(header + "42,1003\n7,1001\nnew,1001\n42,1003\n"))
    assert answer["user_id"].to_pylist() == ["42", "7", "new", "42"]
    expected = [shop.predict(*pair) for pair in [(42, 1003), (7, 1001), ("new", 1001), (42, 1003)]]
    assert answer["prediction"].to_pylist() == pytest.approx(expected)


def test_threads_can_share_a_model(shop):
    users = range(1, 7)
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda user: shop.predict(user, 1003), users))
    assert together == pytest.approx([shop.predict(user, 1003) for user in users])


def test_sql_takes_parameters_and_cannot_write(shop):
    assert shop.sql("select user_id from users where user_id = ?", [42]).to_pylist() == [{"user_id": 42}]
    with pytest.raises(duckslope.DuckslopeError, match="read-only"):
        shop.sql("delete from ratings")


@pytest.mark.parametrize(
    ("options", "mentions"),
    [
        ({"min_trsut": 0.5}, "min_trust"),
        ({"min_trust": float("nan")}, "--min-trust"),
        ({"shrinkage": "1; drop table x"}, "--shrinkage"),
        ({"method": "svd"}, "fused_weighted"),
        ({"scale": (5, 1)}, "--scale"),
        ({"memory_limit": "lots"}, "4GB"),
    ],
)
def test_bad_options_are_refused(options, mentions):
    with pytest.raises(duckslope.UsageError, match=mentions):
        build(SAMPLE, **options)


def test_a_stated_scale_is_what_predictions_are_clipped_to():
    ratings = table(("a", "x", 2), ("a", "y", 4), ("b", "x", 4))
    assert build(ratings, method="slope_one").predict("b", "y") == 4
    assert build(ratings, method="slope_one", scale=(1, 5)).predict("b", "y") == 5


@pytest.mark.parametrize("several", [[1003, 1016], (42,), {42}, pa.array([42])])
def test_several_ids_are_not_taken_for_one(shop, several):
    with pytest.raises(duckslope.UsageError, match=r"not one user id.*mapping"):
        shop.recommend(several)
    with pytest.raises(duckslope.UsageError, match="not one item id"):
        shop.similar(several)
