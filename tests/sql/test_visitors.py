import json

import duckdb
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import SAMPLE, build, rows, write

import duckslope
from duckslope.graph.templates import methods

GIVEN = {1003: 5, "1050": 1, 1016: 4}


@pytest.mark.parametrize("method", methods("fused_weighted"))
def test_a_visitor_is_predicted_like_a_user_from_the_others_ratings(shop, method):
    reference = Reference(pq.read_table(SAMPLE).to_pylist())
    reference.add_visitor(0, {int(item): rating for item, rating in GIVEN.items()})
    prediction, support, is_fallback = reference.predict(method, 0, 1012)
    (row,) = shop.predict_row(GIVEN, 1012, method).to_pylist()
    assert (row["prediction"], row["support"], row["is_fallback"]) == pytest.approx(
        (prediction, support, is_fallback)
    )


def test_a_visitor_with_a_users_ratings_gets_that_users_list():
    with build(SAMPLE, trust="off", time_column="none") as model:
        given = dict(rows(model, "select item_id, rating from ratings where user_id = 42"))
        assert model.recommend(given, 200).drop_columns("prediction").equals(model.recommend(42, 200))


def test_python_the_command_and_plain_sql_agree_and_write_nothing(run, shop):
    before = shop.path.read_bytes()
    expected = shop.recommend(ratings=GIVEN).to_pylist()
    file = write("Item;Stars\n1003;5\n1050;3\n1050;1\n1016;4\nnew;2\n")
    result = run("recommend", shop.path, "--ratings", file, "--format", "json")
    assert json.loads(result.stdout) == [pytest.approx(row) for row in expected]
    assert "Unknown item 'new'" in result.stderr
    answer = run("predict", shop.path, expected[0]["item_id"], "--ratings", file, "--format", "json")
    assert json.loads(answer.stdout)[0]["prediction"] == pytest.approx(expected[0]["prediction"])
    with duckdb.connect(shop.path, read_only=True) as connection:
        connection.execute("set variable visitor = map {1003: 5, 1050: 1, 1016: 4}")
        found = connection.execute("select item_id from visitor_scores order by score desc, item_id limit 10")
        assert found.fetchall() == [(row["item_id"],) for row in expected]
    assert shop.path.read_bytes() == before


def test_a_visitor_with_no_ratings_is_like_an_unknown_user(shop):
    shop.recommend(GIVEN)
    assert rows(shop, "select bool_and(is_fallback) from visitor_scores") == [(True,)]
    assert shop.recommend({})["item_id"].equals(shop.recommend("nobody")["item_id"])
    assert shop.predict({}, 1003) == pytest.approx(shop.predict("nobody", 1003))
    assert shop.predict({}, "nothing") == pytest.approx(shop.predict("nobody", "nothing"))


@pytest.mark.parametrize(("rating", "mentions"), [(50, "outside the scale of 1 to 5"), ("good", '"good"')])
def test_bad_visitor_ratings(shop, rating, mentions):
    with pytest.raises(duckslope.DuckslopeError, match=mentions):
        shop.recommend({1003: rating})


def test_what_a_visitor_dislikes_pulls_in_nothing(command, shop):
    query = "set variable visitor = map {'1003': 1}; select count(because_item_id) as n from visitor_scores"
    assert json.loads(command("sql", shop.path, query, "--format=json").stdout) == [{"n": 0}]
    assert set(shop.recommend({1003: 2, 1016: 5}, 200)["because_item_id"].to_pylist()) == {1016, None}
