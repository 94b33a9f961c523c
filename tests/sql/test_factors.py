"""The fit against planted data, and the views against the tables that it leaves."""

import itertools
import json

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import SAMPLE, build, random_ratings, rows, table
from recipes import PYTHONS, output

import duckslope
from duckslope.graph import fitting

GIVEN = {1003: 5, 1050: 1, 1016: 4}


def planted(n_users, n_items, density, noise):
    """Noisy ratings from a matrix of rank 3 with biases, and the true values of some other pairs."""
    random = np.random.default_rng(0)
    users, items = random.normal(size=(n_users, 4)), random.normal(size=(n_items, 4))
    truth = 0.5 * (users[:, :1] + items[:, 0] + users[:, 1:] @ items[:, 1:].T)
    draws = random.random(truth.shape)

    def of(chosen, values):
        return pa.table([*np.nonzero(chosen), values[chosen]], ["user_id", "item_id", "rating"])

    return of(draws < density, random.normal(truth, noise)), of(draws > 0.98, truth)


def predictions(model, where="true"):
    query = f"select prediction from predictions where {where} order by user_id, item_id"
    return model.sql(query)["prediction"].to_numpy()


@pytest.fixture(scope="module")
def model(shared_model):
    with duckslope.open(shared_model("factors", SAMPLE, method="factors", trust="off")) as model:
        yield model


@pytest.mark.parametrize(("noise", "most_error"), [(0.3, 0.14), (0, 0.03)])
def test_a_planted_matrix_is_recovered(noise, most_error):
    train, truth = planted(300, 200, 0.25, noise)
    board = duckslope.evaluate(train, ["factors", "baseline"], test=truth, scale=(-9, 9))
    errors = {row["method"]: row["rmse"] for row in board.to_pylist()}
    assert errors["factors"] < most_error < 0.7 < errors["baseline"]


def test_noise_is_not_mistaken_for_factors():
    train, truth = planted(300, 200, 0.1, noise=8)
    board = duckslope.evaluate(train, ["factors", "baseline"], test=truth, scale=(-50, 50))
    assert board["method"][0].as_py() == "factors"


def test_fake_ratings_that_are_voted_down_move_a_prediction_far_less():
    honest, _ = planted(200, 60, 0.3, noise=0.3)
    honest = [(*row.values(), 0, 0) for row in honest.to_pylist()]

    def predicted(n_fakes, n_votes):
        pushes = [{0: 4.0} | dict.fromkeys(range(1 + n, 60, 7), 0.0) for n in range(n_fakes)]
        fakes = [(1000 + n, *pair, 0, n_votes) for n, push in enumerate(pushes) for pair in push.items()]
        with build(table(*honest, *fakes), method="factors", scale=(-9, 9)) as model:
            return predictions(model, "item_id = 0 and user_id < 1000")

    before = predicted(0, 0)
    unvoted, voted_down = (np.abs(predicted(25, n_votes) - before).mean() for n_votes in (0, 30))
    assert unvoted > 0.2
    assert voted_down < unvoted / 5


def test_neither_row_order_nor_threads_change_the_model():
    # More rows than DuckDB gives to one thread.
    train, truth = planted(1500, 300, 0.3, noise=0.8)
    shuffled = train.take(np.random.default_rng(1).permutation(len(train)))
    found = []
    for ratings, threads in ((train, 1), (shuffled, 3)):
        with build(ratings, method="factors", threads=threads, max_history=5) as model:
            found.append(model.predict_pairs(truth)["prediction"].to_numpy())
    assert found[0] == pytest.approx(found[1], abs=1e-5)


def test_the_unit_of_the_ratings_does_not_matter(model):
    ratings = duckdb.sql(f"select * replace (1000 * rating - 7 as rating) from '{SAMPLE}'").to_arrow_table()
    with build(ratings, method="factors", trust="off", scale=(993, 4993)) as scaled:
        assert (predictions(scaled) + 7) / 1000 == pytest.approx(predictions(model), abs=1e-5)


@pytest.mark.parametrize(
    ("seed", "method", "settings"),
    [
        (1, "factors", {}),
        (2, "blend", {"min_trust": 0.7, "unvoted": "drop"}),
        (5, "blend", {"trust": "scale"}),
    ],
)
def test_views_and_batches_follow_the_formulas(seed, method, settings):
    ratings = random_ratings(seed)
    reference, rated = Reference(ratings, **settings), {(row["user_id"], row["item_id"]) for row in ratings}
    pairs = list(itertools.product(reference.users, reference.items))
    with build(pa.Table.from_pylist(ratings), method=method, **settings) as model:
        reference.learn_from(model)
        for name, view in (
            ("factors", "predictions_factors"),
            ("blend", "predictions_blend"),
            (method, "predictions"),
        ):
            in_view = model.sql(f"from {view} order by user_id, item_id")
            for found in (in_view, model.predict_pairs(table(*pairs), name)):
                assert found.schema == in_view.schema
                for pair, row in zip(pairs, found.to_pylist(), strict=True):
                    assert (row["user_id"], row["item_id"], row["is_rated"]) == (*pair, pair in rated)
                    if name == "factors" or pair not in rated:
                        answer = row["prediction"], row["support"], row["is_fallback"]
                        assert answer == pytest.approx(reference.predict(name, *pair), abs=1e-6)
        assert any(model.sql("from predictions_factors")["is_fallback"].to_pylist()) == (seed == 2)


def test_is_rated_in_a_catalogue_wider_than_the_sieve():
    ratings = table(*[(n % 300, 7 * n % 611, n % 5 + 1) for n in range(900)])
    with build(ratings, method="factors") as model:
        assert rows(model, "select max(bit_length(sieve)) from internal.rated_items") < [(611,)]
        assert rows(model, "select user_id, item_id from predictions where is_rated order by all") == rows(
            model, "select user_id, item_id from ratings order by all"
        )


@pytest.mark.parametrize("view", ["predictions", "predictions_factors"])
def test_the_views_stream(model, view):
    (plan,) = model.sql(f"explain (format json) from {view}")["explain_value"].to_pylist()
    assert "CROSS_PRODUCT" in plan
    assert not any(word in plan for word in ("GROUP_BY", "WINDOW", "ORDER_BY", "REC_CTE"))


@pytest.mark.parametrize("user", [7, 42, 120])
def test_a_visitor_with_a_users_ratings_gets_that_users_predictions(model, user):
    given = dict(rows(model, f"select item_id, rating from ratings where user_id = {user}"))
    model.sql(f"set variable visitor = map {given}")
    found = model.sql("from visitor_predictions order by item_id")["prediction"].to_numpy()
    baseline = model.sql(f"from predictions_baseline where user_id = {user} order by item_id")["prediction"]
    own = predictions(model, f"user_id = {user}")
    assert np.abs(found - own).mean() < 0.02 < np.abs(baseline.to_numpy() - own).mean() / 5


def test_a_visitor_with_nothing_known_gets_the_baseline(model):
    for given in ({}, {"new": 5}):
        (row,) = model.predict_row(given, 1012).to_pylist()
        assert (row["prediction"], row["is_fallback"]) == (pytest.approx(model.predict("nobody", 1012)), True)


def test_an_items_contribution_is_what_its_rating_adds_beyond_the_baseline(model):
    given = dict(rows(model, "select item_id, rating from ratings where user_id = 42"))
    top = next(row for row in model.explain(42, 1003).to_pylist() if row["source_kind"] == "item")
    source = int(top["source_id"])
    neutral = given | {source: model.predict(42, source, "baseline")}
    assert abs(top["contribution"]) > 0.05
    assert model.predict(given, 1003) - model.predict(neutral, 1003) == pytest.approx(top["contribution"])


def test_update_and_forget_fit_again():
    ratings = pq.read_table(SAMPLE).slice(0, 900)
    user = ratings["user_id"][0].as_py()
    with build(ratings.slice(0, 700), method="factors") as model:
        model.update(ratings.slice(700))
        model.forget(user)
        assert rows(model, f"from user_factors where user_id = {user}") == []
        with duckslope.build(model.sql("from ratings"), "b.duckdb", method="factors") as rebuilt:
            assert predictions(model) == pytest.approx(predictions(rebuilt), abs=1e-6)


def test_a_default_model_has_no_factors(run, shop):
    assert rows(shop, "from (show all tables) where name like '%factor%' or name = 'rated_items'") == []
    assert rows(shop, "from model_info where key like '%factor%'") == []
    refused = run("predict", shop.path, 42, 1003, "--method", "factors", status=1)
    assert "has no factors. Build it with --method factors." in refused.stderr


def test_an_evaluation_fits_once_for_the_same_trusted_ratings(monkeypatch):
    fit, settings = fitting.FITS["variational_bayes"], []

    def counted(run, method):
        settings.append(run.plan.settings.min_trust)
        return fit(run, method)

    monkeypatch.setitem(fitting.FITS, "variational_bayes", counted)
    duckslope.evaluate(pq.read_table(SAMPLE).slice(0, 600), "factors", min_trust=[0, 0.5], shrinkage=[1, 2])
    assert settings == [0, 0.5]


@pytest.mark.parametrize(
    "ratings",
    [
        table((1, 1, 3.7)),
        table(*[(user, item, 3.7) for user in range(4) for item in range(4)]),
        table((1, 1, 5, 0, 10**9), (1, 2, 1, 0, 10**9), (2, 1, 4, 0, 10**9)),
        table((1, 1, -1e9), (1, 2, 1e9), (2, 1, 1e9), (2, 3, -1e9)),
    ],
    ids=["one rating", "all 3.7", "tiny weights", "widest scale"],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_degenerate_data_gives_finite_factors(ratings):
    with build(ratings, method="factors", scale=(-1e9, 1e9)) as model:
        for side in ("user", "item"):
            assert np.isfinite([[bias, *rest] for _, bias, rest in rows(model, f"from {side}_factors")]).all()
        values = ratings["rating"].to_pylist()
        for predicted in (*predictions(model), model.predict({1: values[0]}, 1)):
            assert min(values) - 1e-6 <= predicted <= max(values) + 1e-6


@pytest.mark.parametrize("python", PYTHONS)
def test_other_clients_read_the_same(model, python):
    queries = [
        f"set variable visitor = map {GIVEN}",
        "select prediction from predictions where user_id = 42 order by item_id",
        "select prediction from visitor_predictions order by item_id",
        "select contribution from explanations where user_id = 42 and item_id = 1003 order by contribution",
    ]
    client = f"""
import duckdb, json
connection = duckdb.connect({str(model.path)!r}, read_only=True)
connection.execute("set enable_progress_bar = false")
print(json.dumps([[value for (value,) in connection.execute(query).fetchall()] for query in {queries!r}]))"""
    model.sql(queries[0])
    for query, found in zip(queries[1:], json.loads(output(python, "-c", client))[1:], strict=True):
        assert found == pytest.approx([value for (value,) in rows(model, query)], abs=1e-6)
