"""--items, and the filters that it makes possible."""

import json
from datetime import date

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import ROOT, SAMPLE, build, rows, table, write

import duckslope
from duckslope.engines import Engine
from duckslope.inputs import read_catalog
from duckslope.settings import InputOptions, Resources

RATINGS = table(("a", 1, 5), ("a", 2, 5), ("b", 1, 5), ("c", 3, 2))


@pytest.mark.parametrize(
    "content",
    [
        b"1|Am\xe9lie, or: Love (2001)|x||0\n2|Heat (1995)|y||1\n9|Unrated|z||0\n",
        "1::Amélie, or: Love (2001)::Comedy|Romance\n2::Heat (1995)::Crime\n".encode(),
        'Product Name,ID\n"Amélie, or: Love (2001)",1\nOld,2\nHeat (1995),2\n'.encode(),
    ],
    ids=["u.item", "movies.dat", "header"],
)
def test_titles_are_shown_wherever_an_item_is(content):
    with build(RATINGS, items=write(content), method="slope_one") as model:
        (first,) = model.recommend("b", where="item_id <> 9").to_pylist()
        assert (list(first.values())[2], first["because_title"]) == ("Heat (1995)", "Amélie, or: Love (2001)")
        assert "Heat (1995)" in model.similar(1, where="item_id <> 9").to_pylist()[0].values()
        assert model.predict_row("b", 2)["title"].to_pylist() == ["Heat (1995)"]
        assert model.explain("b", 2)["title"].to_pylist() == [None, "Amélie, or: Love (2001)"]
        assert rows(model, "select is_available from items where item_id < 9") == [(True,), (True,), (False,)]


def test_movielens_has_genres():
    with build(
        RATINGS, items=write("1::Amélie (2001)::Comedy|Romance\n2::Heat::Crime\n", "movies.dat")
    ) as model:
        assert rows(model, "select genres from items where item_id = 2") == [("Crime",)]


def test_attributes_take_the_type_that_all_their_values_fit():
    text = 'sku;title;n;price;ok;zip;since;score;"say ""it\'s"""\n'
    text += "1;1984;2;3,50;yes;01234;2021-02-03;7;a\n2;42;NA;4;FALSE;99999;;8;b\n"
    with build(RATINGS, items=write(text)) as model:
        first, second, _ = model.sql(
            "select * exclude (n_ratings, mean_rating, is_new, is_available) from items"
        ).to_pylist()
    assert list(first)[-2:] == ["item_score", 'say "it\'s"']
    assert list(first.values()) == [1, "1984", 2, 3.5, True, "01234", date(2021, 2, 3), 7, "a"]
    assert list(second.values()) == [2, "42", None, 4, False, "99999", None, 8, "b"]


def test_typed_attributes_stay_as_they_are():
    with build(RATINGS, items=pa.table({"item_id": [1], "code": ["12"], "tags": [["a", "b"]]})) as model:
        assert rows(model, "select code, tags from items where item_id = 1") == [("12", ["a", "b"])]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [("id,title\nx,y\n", "No id in"), ("title,price\nx,3\n", "item id"), ("id\n1\n", "only ids")],
)
def test_bad_items(text, mentions):
    with pytest.raises(duckslope.DuckslopeError, match=mentions):
        build(RATINGS, items=write(text))


def test_where_filters_before_the_cut(run):
    run("build", SAMPLE, "--items", ROOT / "data/items.csv")
    condition = "in_stock and price < 20 -- cheap"

    def listed(user, *more):
        return json.loads(run("recommend", "ratings.duckdb", user, *more, "--format", "json").stdout)

    for user in (42, "nobody"):
        expected = [
            row["item_id"] for row in listed(user, "-n", 200) if row["in_stock"] and row["price"] < 20
        ][:15]
        found = listed(user, "-n", 15, "--where", condition)
        assert [(row["rank"], row["item_id"]) for row in found] == list(enumerate(expected, 1))
        assert len(found) == 15
    for bad in ("colour = 'red'", "price <", "true); select (1"):
        assert (
            "condition on item_id," in run("recommend", "ratings.duckdb", 42, "--where", bad, status=1).stderr
        )


def catalog(items, **options):
    with Engine(Resources()) as engine:
        return engine.arrow(f"from {read_catalog(engine, items, InputOptions(**options)).table}", "test")


@pytest.mark.parametrize("value", ["date 'infinity'", "[timestamp '12021-01-01']"])
def test_a_date_out_of_range_is_a_bad_row(value):
    duckdb.execute(f"copy (select 1 as id, {value} as since union all select 2, null) to 'items.parquet'")
    with pytest.raises(duckslope.DuckslopeError, match="line 1: a date lies outside"):
        catalog("items.parquet")
    assert catalog("items.parquet", skip_bad_rows=True)["item_id"].to_pylist() == ["2"]


def test_newer_types_become_ones_that_older_clients_read():
    moment = pa.timestamp("ns", "UTC")
    items = pa.table({"id": [1], "seen": pa.array([10**18], moment)})
    items = items.append_column("log", pa.array([[{"at": 10**18}]], pa.list_(pa.struct({"at": moment}))))
    pq.write_table(items, "items.parquet")
    for given in (items, "items.parquet"):
        found = catalog(given)
        assert "[ns" not in str(found.schema)
        assert found["seen"][0].value == found["log"][0][0]["at"].value == 10**15


def test_the_encoding_of_the_ratings_is_not_forced_on_unicode():
    for encoding in ("cp1251", "utf-8"):
        items = write("id,title\n1,Чашка\n".encode(encoding))
        assert catalog(items, encoding="cp1251")["title"].to_pylist() == ["Чашка"]
