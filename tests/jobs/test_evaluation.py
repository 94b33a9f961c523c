import itertools
import random
from math import sqrt
from statistics import fmean, stdev

import pyarrow as pa
import pytest
from formulas import Reference
from helpers import ORDERS, SAMPLE, random_ratings, table

import duckslope
from duckslope.engines import Engine
from duckslope.graph.templates import methods
from duckslope.jobs.evaluate.request import Request
from duckslope.jobs.evaluate.splits import KINDS, NEW_ITEMS, Split
from duckslope.settings import InputOptions, Resources

FIGURES = ["method", "n_test", "mae", "rmse", "coverage", "n_covered", "covered_mae", "covered_rmse"]


def figures(board):
    return [pytest.approx(row) for row in board.select(FIGURES).to_pylist()]


@pytest.mark.parametrize("seed", range(3))
def test_errors_follow_their_definitions(seed):
    ratings = random_ratings(seed)
    train, test = ratings[15:], ratings[:15]
    reference = Reference(train, trust="scale")
    test.append(test[0] | {"user_id": test[0]["user_id"] * 1000})
    unfitted = sorted(set(methods()) - {"blend", "factors"})
    board = duckslope.evaluate(
        pa.Table.from_pylist(train), unfitted, test=pa.Table.from_pylist(test), trust="scale"
    )
    assert sorted(board["method"].to_pylist()) == unfitted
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


def held_out(ratings, **split):
    """The pairs that a split trains on and tests."""
    with Engine(Resources()) as engine:
        whole = Request.of(pa.Table.from_pylist(ratings), None, {}).read(engine)
        (fold,) = Split(**split).holdout(whole, InputOptions()).folds
        return [
            {(row["user_id"], row["item_id"]) for row in engine.rows(f"from {name}", "test")}
            for name in (fold.ratings, fold.wanted)
        ]


def dated_ratings():
    return [
        row | {"rated_at": 1_600_000_000 + 86_400 * (n % 12)} for n, row in enumerate(random_ratings(1, 30))
    ]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != NEW_ITEMS])
def test_each_split_divides_the_ratings_whatever_their_order(kind):
    ratings = dated_ratings()
    train, test = held_out(ratings, kind=kind)
    assert len(train) + len(test) == len(train | test) == len(ratings)
    assert held_out(ratings[::-1], kind=kind) == [train, test]


def test_the_time_split_holds_out_the_latest_fifth():
    times = {(row["user_id"], row["item_id"]): row["rated_at"] for row in dated_ratings()}
    train, test = held_out(dated_ratings(), kind="time")
    assert len(test) == -(-len(times) // 5)
    assert max(map(times.get, train)) <= min(map(times.get, test))
    with pytest.raises(duckslope.DuckslopeError, match="--time-column"):
        held_out(random_ratings(1), kind="time")


def test_leave_one_out_spares_users_with_one_rating():
    ratings = table((1, 1, 3), (2, 1, 3), (2, 2, 3), (3, 1, 3), (3, 2, 3), (3, 3, 3)).to_pylist()
    assert sorted(user for user, _ in held_out(ratings, kind="leave-one-out")[1]) == [2, 3]


def test_cold_users_have_under_five_training_ratings():
    train = table(*[(user, item, 3) for user in (4, 5) for item in range(user)])
    (row,) = duckslope.evaluate(train, "baseline", test=table((4, 9, 4), (5, 9, 5), (6, 9, 6))).to_pylist()
    assert (row["n_cold"], row["cold_mae"], row["cold_rmse"]) == pytest.approx((2, 2, sqrt(5)))


def test_the_spread_is_over_folds():
    # Each fold holds out one rating, and predicts the mean of the other two.
    (row,) = duckslope.evaluate(
        table((1, 1, 1), (1, 2, 1), (1, 3, 4)), "baseline", folds=3, scale=(0, 5)
    ).to_pylist()
    misses = [2.5 - 1, 2.5 - 1, 4 - 1]
    assert (row["mae"], row["mae_sd"]) == pytest.approx((fmean(misses), stdev(misses)), abs=1e-3)


@pytest.mark.parametrize(
    "sweep",
    [
        {"min_trust": [0, 0.5], "shrinkage": [0, 5]},
        {"neighbors": [3, 1, 40], "similarity": ["pearson", "cosine"]},
        {"trust": ["weight", "scale"], "hops": [1, 2]},
        {"train_share": [0.5, 1], "neighbors": [1, 2]},
    ],
)
def test_a_sweep_equals_separate_runs(sweep):
    ratings, names = pa.Table.from_pylist(random_ratings(2, 20)), ["baseline", "fused_weighted", "trust_knn"]
    board = duckslope.evaluate(
        ratings, names, **{name: ",".join(map(str, values)) for name, values in sweep.items()}
    )
    for values in itertools.product(*sweep.values()):
        chosen = dict(zip(sweep, values, strict=True))
        part = pa.Table.from_pylist([row for row in board.to_pylist() if chosen.items() <= row.items()])
        assert part.select(FIGURES).to_pylist() == figures(duckslope.evaluate(ratings, names, **chosen))


def test_a_sweep_computes_pairs_and_votes_once(monkeypatch):
    computed, fill = [], Engine.fill
    monkeypatch.setattr(Engine, "fill", lambda engine, work: (computed.append(work.name), fill(engine, work)))
    duckslope.evaluate(SAMPLE, ["fused_weighted", "user_knn"], shrinkage=[0, 9], neighbors=[5, 9])
    assert computed == ["stored_user_pairs", "batch_tallies_fused_weighted", "batch_tallies_user_knn"]


def test_trust_settings_are_compared_on_the_same_rows_beside_the_baseline():
    board = duckslope.evaluate(SAMPLE, "slope_one", min_trust=[0, 1], unvoted="drop")
    assert sorted(board["method"].to_pylist()) == ["baseline"] * 2 + ["slope_one"] * 2
    assert len(set(board["n_test"].to_pylist())) == 1


@pytest.mark.parametrize("given", [{"ratings": SAMPLE}, {"events": ORDERS}], ids=["ratings", "events"])
def test_a_sweep_of_a_list_setting_equals_separate_runs(given):
    def ndcg(board, **labels):
        rows = (row for row in board.to_pylist() if labels.items() <= row.items())
        return next(row["ndcg"] for row in rows if row["ranker"] == "default")

    board = duckslope.evaluate(**given, max_history="2,200")
    alone = duckslope.evaluate(**given, max_history=2, top=10)
    assert ndcg(board, max_history=2) == pytest.approx(ndcg(alone)) != ndcg(board, max_history=200)


@pytest.mark.parametrize("seed", range(2))
def test_the_margin_of_rmse_is_two_standard_errors_over_users(seed):
    ratings = random_ratings(seed, 20)
    reference = Reference(ratings[40:])
    test = [r for r in ratings[:40] if r["user_id"] in reference.users and r["item_id"] in reference.items]
    squares = {"baseline": {}, "slope_one": {}}
    for method, row in itertools.product(squares, test):
        miss = reference.predict(method, row["user_id"], row["item_id"])[0] - row["rating"]
        squares[method].setdefault(row["user_id"], []).append(miss**2)
    rival, own = (sum(map(sum, by_user.values())) / len(test) for by_user in squares.values())
    residuals = [
        sum(squares["slope_one"][user]) - sum(misses) - (own - rival) * len(misses)
        for user, misses in squares["baseline"].items()
    ]
    error = stdev(residuals) * sqrt(len(residuals)) / len(test) / (sqrt(own) + sqrt(rival))

    board = duckslope.evaluate(
        pa.Table.from_pylist(ratings[40:]), [*squares], test=pa.Table.from_pylist(test)
    )
    found = {row["method"]: (row["gain"], row["margin"]) for row in board.to_pylist()}
    assert found == {"baseline": (0, 0), "slope_one": pytest.approx((sqrt(rival) - sqrt(own), 2 * error))}


def test_the_gain_of_lists_over_folds_is_the_gap_between_their_means():
    board = duckslope.evaluate(pa.Table.from_pylist(random_ratings(1, 30)), folds=3, top=2).to_pylist()
    (popular,) = (row["ndcg"] for row in board if row["ranker"] == "popular")
    assert [row["gain"] for row in board] == pytest.approx([row["ndcg"] - popular for row in board])
