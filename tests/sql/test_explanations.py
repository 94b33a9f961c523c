import json

import pyarrow as pa
import pytest
from helpers import build, random_ratings, rows, table

from duckslope.graph.templates import methods


@pytest.mark.parametrize("method", methods())
def test_contributions_add_up_to_every_prediction(method):
    with build(pa.Table.from_pylist(random_ratings(2, 20)), method=method, shrinkage=2, neighbors=3) as model:
        sums = rows(
            model, "select user_id, item_id, sum(contribution) from explanations group by all order by all"
        )
        predictions = rows(model, "select user_id, item_id, prediction from predictions order by all")
        assert sums == [(user, item, pytest.approx(value, abs=1e-9)) for user, item, value in predictions]


def test_each_neighbour_and_the_clipping_have_a_row():
    ratings = table(("a", "x", 1), ("a", "y", 3), ("a", "z", 5), ("b", "x", 5), ("b", "y", 4))
    with build(ratings, method="slope_one") as model:
        baseline = model.predict("b", "z", "baseline")
        assert [tuple(row.values()) for row in model.explain("b", "z").to_pylist()] == [
            ("baseline", None, pytest.approx(baseline)),
            ("item", "x", pytest.approx((9 - baseline) / 2)),
            ("item", "y", pytest.approx((6 - baseline) / 2)),
            ("clip", None, pytest.approx(-2.5)),
        ]


@pytest.mark.parametrize("user", [42, "nobody"])
def test_the_command(run, shop, user):
    found = json.loads(run("explain", shop.path, user, 1003, "--format", "json").stdout)
    assert found[0]["source_kind"] == "baseline"
    assert sum(row["contribution"] for row in found) == pytest.approx(shop.predict(user, 1003))
