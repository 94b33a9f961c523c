"""The views that are computed on demand: their two routes, previews and refusals."""

import json
import random

import duckdb
import pyarrow as pa
import pytest
from helpers import build, random_ratings, rows
from recipes import PYTHONS, ask

import duckslope
from duckslope.graph import planning, turns
from duckslope.graph.rendering import select
from duckslope.graph.templates import model_relations, relation

PREVIEWS = [
    "from {} limit 5",
    'SELECT * FROM "main"."{}" LIMIT 5',
    "/* where user_id = 1 */ select t.* from main.{} as t limit 5",
    "-- Metabase:: userID: 1\nSELECT * FROM (SELECT * FROM {}) AS virtual_table\nLIMIT 5",
]


def lazy_views(model):
    found = rows(model, "select view_name from duckdb_views() where sql ilike '%with recursive turns%'")
    assert {"predictions", "explanations", "recommendation_scores", "item_deviations"} <= {
        n for (n,) in found
    }
    return [model_relations()[name] for (name,) in found]


def built_in_small_turns(path, ratings, **limits):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planning, "MAX_STORED_PAIRS", 0)
        for name, value in limits.items():
            patch.setattr(turns, name, value)
        return duckslope.build(pa.Table.from_pylist(ratings), path, hops=2)


@pytest.fixture(scope="module", params=[1, 5], ids=["integer users", "text users"])
def model(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("turns") / "model.duckdb"
    with built_in_small_turns(path, random_ratings(request.param, density=0.6), TURN_ROWS=100) as model:
        assert (model.sql("from users")["user_id"].type == pa.int64()) == (request.param == 1)
        yield model


@pytest.fixture(scope="module")
def huge(tmp_path_factory):
    """A model whose views take themselves for too large to read whole."""
    path = tmp_path_factory.mktemp("huge") / "model.duckdb"
    limits = {"TURN_ROWS": 1, "MOST_WORK": 0, "MOST_ROWS_AT_ONCE": 0, "PREVIEW_ROWS": 5000}
    # DuckDB 1.x reads a few thousand rows ahead.
    with built_in_small_turns(path, random_ratings(1, 150, 150, 0.3), **limits) as model:
        yield model


@pytest.mark.parametrize(
    ("query", "in_turns"),
    [
        *((preview.format("predictions"), True) for preview in PREVIEWS),
        (
            'select "p"."user_id" as "user_id", "p"."item_id" from "shop"."main"."predictions" "p" limit 9',
            True,
        ),
        ("select count(*) from predictions where prediction > 4 and user_id is not null", True),
        ("select user_id, max(prediction) from predictions where not is_rated group by user_id", True),
        ("from pairs join predictions using (user_id, item_id)", True),
        ("from pairs p, predictions q where p.user_id = q.user_id", True),
        ("from predictions where user_id in (select user_id from pairs)", True),
        ("from predictions where item_id = 'and user_id = 1'", True),
        ("from predictions where user_id = 42", False),
        ('FROM "predictions" AS p WHERE (p."user_id"=?) LIMIT 10', False),
        ("from predictions where not is_rated and user_id in (1, 2)", False),
        ("from predictions where 42 = user_id", False),
        ("from predictions where list_contains(getvariable('segment'), user_id)", False),
        ("from (select user_id as customer, item_id from predictions) where customer = 42", False),
        ("from my_own_view where customer = 42", False),
        ("execute my_statement(42)", False),
    ],
)
def test_the_route_of_a_query(query, in_turns):
    route = select("route", view=relation("predictions"), query="$1")
    assert duckdb.execute(route, [query]).fetchall() == [(in_turns,)]


@pytest.mark.parametrize("python", PYTHONS)
def test_both_routes_give_the_same_rows(model, python):
    for view in lazy_views(model):
        side = view.key[0]
        (everyone,) = rows(model, f"select list({side}) from {side.removesuffix('_id')}s")[0]
        wanted = ", ".join(f"'{str(one).replace("'", "''")}'" for one in everyone)
        order = f"order by {', '.join(view.key)}"
        in_turns, filtered = ask(
            python,
            model.path,
            [f"from {view.name} {order}", f"from {view.name} where {side} in ({wanted}) {order}"],
        )
        assert len(in_turns) == len(filtered) > 30, view.name
        for found, expected in zip(in_turns, filtered, strict=True):
            assert found == expected or found == pytest.approx(expected, abs=1e-9), view.name


def test_a_misleading_text_changes_no_row(model):
    (user,) = rows(model, "select max(user_id) from users")[0]
    expected = model.sql(
        "select count(*) as n, round(sum(prediction), 6) from predictions where user_id = ?", [user]
    )
    assert expected["n"].to_pylist() == [10]
    # This filter hides from the route, and the other only looks like one.
    hidden = "select count(*) as n, round(sum(prediction), 6) from predictions as p(who) where who = ?"
    assert model.sql(hidden, [user]) == expected
    assert rows(model, "select count(*) from predictions where user_id = user_id") == [(14 * 10,)]


def test_a_users_own_view_and_a_prepared_statement(model):
    (user,) = rows(model, "select min(user_id) from users")[0]
    with duckdb.connect() as connection:
        connection.execute(f"attach '{model.path}' as shop (read_only)")
        connection.execute("create view mine as select user_id as who, item_id from shop.predictions")
        connection.execute("prepare one as select count(*) from shop.predictions where user_id = $1")
        assert connection.execute("select count(*) from mine where who = ?", [user]).fetchall() == [(10,)]
        assert connection.execute("select count(*) from mine").fetchall() == [(14 * 10,)]
        text = json.dumps(user).replace("'", "''").replace('"', "'")
        assert connection.execute(f"execute one({text})").fetchall() == [(10,)]


@pytest.mark.parametrize("python", PYTHONS)
def test_a_preview_stops_early(huge, python):
    """Reading on would end in a refusal."""
    queries = [preview.format(view.name) for view in lazy_views(huge) for preview in PREVIEWS[1::2]]
    assert set(map(len, ask(python, huge.path, queries))) == {5}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (
            "select count(*) from predictions",
            "predictions would take hours for all users. Add a filter such as",
        ),
        ("from explanations order by contribution limit 1", "Or read the table recommendations"),
        ("select count(*) from item_deviations", "would take hours for all items"),
        (
            "from predictions where user_id = 1 or prediction > 4",
            "does not fit in memory for all users at once",
        ),
    ],
)
def test_a_query_that_is_too_large_is_stopped(huge, query, message):
    with pytest.raises(duckslope.DuckslopeError, match=message):
        huge.sql(query)


def test_the_filters_that_the_message_names_are_let_through(huge):
    huge.sql("set variable segment = [1, 8]")
    for condition in ("user_id in (1, 8)", "list_contains(getvariable('segment'), user_id)"):
        assert rows(huge, f"select count(*) from predictions where {condition}") == [(300,)]


def test_nearest_items_change_nothing_while_no_list_is_cut(monkeypatch):
    ratings = pa.Table.from_pylist(random_ratings(3))
    query = "select prediction from predictions order by user_id, item_id"
    with build(ratings, method="item_knn") as model:
        expected = rows(model, query)
    monkeypatch.setattr(planning, "MAX_STORED_PAIRS", 0)
    monkeypatch.setattr(planning, "MAX_WORK_PER_USER", 0)
    with build(ratings, method="item_knn") as model:
        assert rows(model, "from internal.nearest_items limit 1")
        assert [value for (value,) in rows(model, query)] == pytest.approx([v for (v,) in expected], abs=1e-5)
        pairs = model.sql("select user_id, item_id from predictions order by all")
        batch = model.predict_pairs(pairs)["prediction"].to_pylist()
        assert batch == pytest.approx([value for (value,) in expected], abs=1e-5)


def test_nearest_items_follow_their_formula(monkeypatch):
    rng = random.Random(0)
    ratings = [
        {"user_id": user, "item_id": item, "rating": rng.uniform(1, 5)}
        for user in range(6)
        for item in range(430)
    ]
    monkeypatch.setattr(planning, "MAX_STORED_PAIRS", 0)
    monkeypatch.setattr(planning, "MAX_WORK_PER_USER", 0)
    with build(pa.Table.from_pylist(ratings), method="item_knn") as model:
        residuals = rows(
            model, "select list(residual order by item_key) from internal.keyed_ratings group by user_key"
        )
        norms = dict(rows(model, "select item_key, norm from internal.item_norms"))
        found = rows(model, "select item_key, other_item_key, covariance from internal.nearest_items")
    telling = [dict(sorted(enumerate(own), key=lambda pair: -abs(pair[1]))[:200]) for (own,) in residuals]
    for item in range(0, 430, 43):
        covariances = {
            other: sum(own.get(item, 0) * own.get(other, 0) for own in telling)
            for other in norms
            if other != item
        }
        nearest = sorted(covariances, key=lambda other: -covariances[other] / norms[other])[:200]
        expected = {other: covariances[other] for other in nearest if covariances[other] > 1e-9}
        assert {other: value for one, other, value in found if one == item} == pytest.approx(
            expected, abs=1e-4
        )


def test_info_lists_the_relations_with_the_important_ones_first(run, shop):
    listed = json.loads(run("info", shop.path, "--relations", "--format", "json").stdout)
    in_main = rows(
        shop,
        "select table_name from information_schema.tables "
        "where (table_catalog, table_schema) = ('model', 'main')",
    )
    assert sorted(row["relation"] for row in listed) == sorted(name for (name,) in in_main)
    assert listed[0]["relation"] == "recommendations"
    assert [row for row in listed if not 0 < len(row["summary"]) <= 110] == []
    printed = run("info", shop.path).stdout
    assert printed.index("similar_items") < printed.index("predictions_blend") < printed.index("n_ratings")
