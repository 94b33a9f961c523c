import hashlib

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import SAMPLE, build, rows, table

import duckslope

DEFAULTS = {"factors": 0.8, "item_knn": 0.4}


def weights_of(model):
    (origin,) = rows(model, "select value from model_info where key = 'blend_weights'")[0]
    return origin, dict(rows(model, "from blend_weights"))


def test_a_model_without_factors_blends_three_other_methods_by_default_weights(shop):
    assert weights_of(shop) == ("default", Reference.blend_weights)


def test_the_fit_solves_the_ridge_regression_on_an_inner_holdout():
    ratings = pq.read_table(SAMPLE).slice(0, 1500)
    with build(ratings, method="blend") as model:
        origin, weights = weights_of(model)
    assert origin == "fitted"
    assert weights != pytest.approx(DEFAULTS, abs=0.01)

    def is_held_out(row):
        return hashlib.md5(f"blend:{row['user_id']}:{row['item_id']}".encode()).hexdigest() < "1999"

    kept = [row for row in ratings.to_pylist() if not is_held_out(row)]
    inner = Reference(kept)
    with duckslope.build(pa.Table.from_pylist(kept), "inner.duckdb", method="factors") as model:
        assert weights_of(model) == ("default", DEFAULTS)
        inner.learn_from(model)
    gradient = {name: 20 * inner.variance * (weights[name] - DEFAULTS[name]) for name in weights}
    for row in filter(is_held_out, ratings.to_pylist()):
        pair = row["user_id"], row["item_id"]
        if pair[0] in inner.users and pair[1] in inner.items:
            values, support = inner.signals(*pair)
            miss = inner.base(*pair) + sum(weights[name] * values[name] for name in weights) - row["rating"]
            gradient = {name: gradient[name] + bool(support) * miss * values[name] for name in weights}
    assert gradient == pytest.approx(dict.fromkeys(weights, 0), abs=1e-3)


def test_evaluate_measures_the_blend_that_build_fits():
    ratings = pq.read_table(SAMPLE)
    test, train = (
        ratings.take(list(range(0, len(ratings), 9))),
        ratings.filter([n % 9 > 0 for n in range(len(ratings))]),
    )
    with build(train, method="blend") as model:
        predicted = model.predict_pairs(test)["prediction"].to_pylist()
    misses = [abs(a - b) for a, b in zip(predicted, test["rating"].to_pylist(), strict=True)]
    assert duckslope.evaluate(train, "blend", test=test)["mae"][0].as_py() == pytest.approx(
        sum(misses) / len(misses)
    )


def test_too_few_ratings_to_fit_on():
    with build(few := table((1, 1, 4), (1, 2, 2), (2, 1, 4)), method="blend") as model:
        assert weights_of(model) == ("default", DEFAULTS)
        miss = abs(model.predict(2, 2) - 2)
    assert duckslope.evaluate(few, "blend", test=table((2, 2, 2)))["mae"][0].as_py() == pytest.approx(miss)
