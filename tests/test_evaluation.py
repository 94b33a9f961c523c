import random
from math import sqrt

import pyarrow as pa
import pytest
from formulas import Reference
from helpers import random_ratings, table

import duckslope
from duckslope.catalog import methods

FIGURES = ["method", "n_test", "mae", "rmse", "coverage", "n_covered", "covered_mae", "covered_rmse"]


def figures(board):
    return [pytest.approx(row) for row in board.select(FIGURES).to_pylist()]


@pytest.mark.parametrize("seed", range(3))
def test_errors_follow_their_definitions(seed):
    ratings = random_ratings(seed)
    train, test = ratings[15:], ratings[:15]
    reference = Reference(train, trust="scale")
    test.append(test[0] | {"user_id": test[0]["user_id"] * 1000})
    board = duckslope.evaluate(
        pa.Table.from_pylist(train), list(methods()), test=pa.Table.from_pylist(test), trust="scale"
    )
    assert sorted(board["method"].to_pylist()) == sorted(methods())
    for row in board.select(FIGURES).to_pylist():
        misses, covered = [], []
        for rating in test:
            pair = rating["user_id"], rating["item_id"]
            if pair[0] in reference.users and pair[1] in reference.items:
                prediction, _, is_fallback = reference.predict(row["method"], *pair)
            else:
                prediction, is_fallback = reference.clip(reference.base(*pair)), True
            misses.append(abs(prediction - rating["rating"]))
            covered += [] if is_fallback else misses[-1:]
        assert list(row.values())[1:] == pytest.approx(
            [
                len(misses),
                sum(misses) / len(misses),
                sqrt(sum(miss**2 for miss in misses) / len(misses)),
                len(covered) / len(misses),
                len(covered),
                sum(covered) / len(covered) if covered else None,
                sqrt(sum(miss**2 for miss in covered) / len(covered)) if covered else None,
            ]
        )


def test_splits_depend_on_the_seed_alone():
    ratings = random_ratings(1, n_users=40)
    shuffled = random.Random(0).sample(ratings, len(ratings))

    def evaluate(rows, **options):
        return duckslope.evaluate(pa.Table.from_pylist(rows), ["slope_one"], **options)

    board = evaluate(ratings)
    assert board["n_test"][0].as_py() == -(-len(ratings) // 5)
    assert evaluate(shuffled, threads=1).select(FIGURES).to_pylist() == figures(board)
    assert evaluate(ratings, seed=1).select(FIGURES).to_pylist() != figures(board)


def test_folds_test_each_pair_once_and_repeats_go_before_the_split():
    ratings = random_ratings(2)
    once = duckslope.evaluate(pa.Table.from_pylist(ratings), ["slope_one"], folds=3)
    earlier = [row | {"rating": ratings[0]["rating"]} for row in ratings]
    twice = duckslope.evaluate(pa.Table.from_pylist(earlier + ratings), ["slope_one"], folds=3)
    assert once["n_test"][0].as_py() == len(ratings)
    assert twice.select(FIGURES).to_pylist() == figures(once)


def test_pairs_seen_in_training_are_never_scored(caplog):
    train = table((1, "a", 1), (1, "b", 2), (2, "a", 3))
    board = duckslope.evaluate(train, ["baseline"], test=table(("1", "a", 1), ("2", "b", 4), ("x", "b", 4)))
    assert board["n_test"].to_pylist() == [2]
    assert "not scored" in caplog.text
    with pytest.raises(duckslope.DuckslopeError, match="Every test pair"):
        duckslope.evaluate(train, test=train)


def test_the_scale_comes_from_training_rows():
    board = duckslope.evaluate(
        table(("a", "x", 2), ("a", "y", 4), ("b", "x", 4)), ["slope_one"], test=table(("b", "y", 6))
    )
    assert board["mae"].to_pylist() == [2]


def test_too_few_ratings():
    with pytest.raises(duckslope.DuckslopeError, match="Too few"):
        duckslope.evaluate(table((1, 1, 1), (1, 2, 1)), folds=3)
