"""Public rating sets, against figures from an independent implementation."""

import csv
import json
import shlex

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pytest
from helpers import rows

import duckslope
from duckslope.graph.templates import methods

CASES = [
    ("ml-100k", "--trust off"),
    ("filmtrust", "--trust off"),
    ("amazon-music", "--trust off"),
    ("amazon-music", "--trust scale"),
    ("amazon-music", "--trust scale --min-trust 0.5 --unvoted drop"),
]
REFERENCE_FLAGS = ["--shrinkage", "0", "--hops", "1", "--neighbors", "40"]


def split(real_data, name):
    files = ("u1.base", "u1.test") if name == "ml-100k" else ("train.parquet", "test.parquet")
    return [real_data / name / file for file in files]


def expected_rows(real_data, name, flags):
    with (real_data / "reference.csv").open() as file:
        found = [row for row in csv.DictReader(file) if (row["data"], row["flags"]) == (name, flags)]
    assert len(found) == 7
    return {
        row["method"]: pytest.approx(
            [float(row[column]) for column in ("n_test", "n_covered", "covered_mae", "covered_rmse")],
            abs=0.0005,
        )
        for row in found
    }


@pytest.mark.parametrize(("name", "flags"), CASES)
def test_evaluate_matches_the_reference(run, real_data, name, flags):
    train, test = split(real_data, name)
    expected = expected_rows(real_data, name, flags)
    chosen = [f"--method={method}" for method in expected]
    result = run(
        "evaluate", train, "--test", test, *chosen, *shlex.split(flags), *REFERENCE_FLAGS, "--format=json"
    )
    assert {
        row["method"]: [row["n_test"], row["n_covered"], row["covered_mae"], row["covered_rmse"]]
        for row in json.loads(result.stdout)
    } == expected


@pytest.mark.parametrize(("name", "flags"), CASES)
def test_the_views_match_the_reference(run, real_data, name, flags):
    train, test = split(real_data, name)
    run("build", train, "-o", "model.duckdb", *shlex.split(flags), *REFERENCE_FLAGS)
    if test.suffix != ".parquet":
        names = pa.csv.ReadOptions(column_names=["user_id", "item_id", "rating", "time"])
        pq.write_table(
            pa.csv.read_csv(test, names, pa.csv.ParseOptions(delimiter="\t")), test := "test.parquet"
        )
    with duckslope.open("model.duckdb") as model:
        for method, expected in expected_rows(real_data, name, flags).items():
            # Every row of this view takes minutes on the denser sets.
            if methods()[method].costly and name != "amazon-music":
                continue
            query = f"""
                select count(*), count(miss), avg(abs(miss)), sqrt(avg(miss * miss))
                from (
                    select case when not is_fallback then prediction - rating end as miss
                    from '{test}' left join predictions_{method} using (user_id, item_id)
                )"""
            assert list(rows(model, query)[0]) == expected, method


@pytest.mark.parametrize("name", ["amazon-music", "filmtrust", "ml-100k", "ml-1m"])
def test_the_default_method_is_as_good_as_the_baseline(real_data, name):
    train, test = split(real_data, name)
    board = duckslope.evaluate(train, ["baseline", "fused_weighted"], test=test)
    rmse = {row["method"]: row["rmse"] for row in board.to_pylist()}
    assert rmse["fused_weighted"] <= rmse["baseline"] + 0.003
    assert name != "ml-1m" or rmse["fused_weighted"] <= 0.887


@pytest.mark.parametrize(
    ("file", "rmse", "mae"), [("ml-100k/u.data", 0.940, 0.739), ("ml-1m/ratings.parquet", 0.901, 0.711)]
)
def test_five_folds_match_the_figures_that_librec_publishes(real_data, file, rmse, mae):
    (row,) = duckslope.evaluate(real_data / file, "weighted_slope_one", folds=5).to_pylist()
    assert (row["rmse"], row["mae"]) == pytest.approx((rmse, mae), abs=0.005)


@pytest.mark.parametrize(
    ("name", "rmse", "ndcg", "popular"),
    [
        ("amazon-music", 0.859, 0.089, 0.065),
        ("filmtrust", 0.771, 0.515, 0.458),
        ("ml-100k", 0.890, 0.458, 0.245),
    ],
)
def test_the_blend_and_the_lists_are_accurate(real_data, name, rmse, ndcg, popular):
    train, test = split(real_data, name)
    assert duckslope.evaluate(train, "blend", test=test)["rmse"][0].as_py() <= rmse
    found = {row["ranker"]: row["ndcg"] for row in duckslope.evaluate(train, test=test, top=10).to_pylist()}
    assert found["default"] >= ndcg
    assert found["popular"] == pytest.approx(popular, abs=0.001)


@pytest.mark.parametrize(
    ("name", "least"),
    [("online-retail", {"recommendations": 0.135, "buy_again": 0.37}), ("lastfm", {"recommendations": 0.25})],
)
def test_lists_from_events_are_accurate_with_a_catalogue_too(real_data, name, least):
    train, test = split(real_data, name)
    board = duckslope.evaluate(events=train, test=test, items=real_data / name / "items.parquet").to_pylist()
    found = {row["list"]: row["ndcg"] for row in board if row["ranker"] == "default"}
    for listing, ndcg in least.items():
        assert found[listing] >= ndcg, listing


def test_new_items_are_placed_by_their_titles(real_data):
    folder = real_data / "online-retail"
    board = duckslope.evaluate(
        events=folder / "train.parquet", items=folder / "items.parquet", split="new-items"
    )
    assert board["ranker"].to_pylist() == ["default", "chance"]
    assert board["ndcg"].to_pylist() == pytest.approx([0.41, 0.03], abs=0.04)


def test_the_usual_export_of_an_order_log_needs_no_options(real_data, run):
    summary = run("build", "--events", real_data / "online-retail/first_lines.csv").stderr
    assert "basket_id from 'InvoiceNo'" in summary


def test_the_default_trust_mode_is_no_worse_than_none(real_data):
    path = real_data / "amazon-music/ratings.parquet"
    default, off = (
        duckslope.evaluate(path, "fused_weighted", folds=5, trust=trust) for trust in (None, "off")
    )
    assert all(default[error][0].as_py() <= off[error][0].as_py() for error in ("mae", "rmse"))


def test_a_second_hop_raises_coverage(real_data):
    train, test = split(real_data, "amazon-music")
    board = duckslope.evaluate(train, "trust_knn", test=test, hops=[1, 2]).sort_by("hops")
    one, two = board["coverage"].to_pylist()
    assert one < 0.4 < 0.6 < two


@pytest.mark.parametrize("file", ["ml-100k/u.data", "filmtrust/ratings.txt", "amazon-music/ratings.parquet"])
def test_few_real_users_are_flagged(real_data, file):
    with duckslope.build(real_data / file, "model.duckdb") as model:
        assert len(model.audit()) <= len(model.sql("from users")) / 100


def test_the_published_json_gives_the_same_model_as_its_parquet_twin(real_data):
    models = [
        duckslope.build(real_data / "amazon-music" / name, f"{name}.duckdb")
        for name in ("reviews.json.gz", "ratings.parquet")
    ]
    for relation in ("ratings", "recommendations", "similar_items", "suspicious_users"):
        assert rows(models[0], f"from {relation} order by all") == rows(
            models[1], f"from {relation} order by all"
        )


@pytest.mark.parametrize(
    ("ratings", "items", "n_items"),
    [("ml-100k/u.data", "ml-100k/u.item", 1682), ("ml-1m/test.parquet", "ml-1m/movies.dat", 3400)],
)
def test_movielens_titles(real_data, ratings, items, n_items):
    with duckslope.build(real_data / ratings, "model.duckdb", items=real_data / items) as model:
        assert rows(model, f"select count(title) = count(*), count(*) >= {n_items} from items") == [
            (True, True)
        ]
        assert rows(
            model, "select count(*) > 0 from items where title like 'Mis_rables, Les%' and title like '%é%'"
        ) == [(True,)]
