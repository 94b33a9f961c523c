"""Reading, refreshing, exporting and evaluating events."""

import json
import random
from datetime import datetime
from math import log2
from pathlib import Path
from statistics import fmean

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import ORDERS, SAMPLE, SMALL, alter, build, events, rows, table, write

import duckslope
from duckslope import DuckslopeError

LOG = """InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID
536365,85123A,Lantern,6,12/13/2010 8:26,2.55,17850.0
536365,71053,Candle,"1,200",12/13/2010 8:26,3.39,17850.0
C536379,71053,Candle,-1,12/14/2010 9:41,3.39,17850.0
536414,71053,Candle,,12/14/2010 11:52,0,
536415,,Postage,1,12/14/2010 11:57,18,12583.0
"""
CLICKS = "user,item,event_type\nann,x,View\nann,y,purchase\nbob,x,purchase\nbob,z,gift\n"
DAYS = [
    "ann,x,1,2024-01-01",
    "ann,x,1,2024-01-01",
    ",y,2,2024-01-02",
    "bob,x,1,2024-01-03",
    "bob,y,1,2024-01-03",
    "ann,x,1,2024-01-04",
]
ALL_EVENTS = "from events order by all"


def days(first, last, name):
    return write("\n".join(["user,item,qty,date", *DAYS[first:last]]), name)


def test_an_order_log_builds_with_no_options(command):
    summary = command("build", "--events", write(LOG, "log.csv")).stderr
    assert "occurred_at from 'InvoiceDate'" in summary
    assert "Kept 4 of 5 events; skipped 1 with no item" in summary
    assert "4 events, 1 users, 2 items" in summary
    assert alter("from events order by occurred_at, item_id", "log.duckdb") == [
        (17850, "71053", None, 1200, "536365", datetime(2010, 12, 13, 8, 26)),
        (17850, "85123A", None, 6, "536365", datetime(2010, 12, 13, 8, 26)),
        (17850, "71053", None, -1, "C536379", datetime(2010, 12, 14, 9, 41)),
        (None, "71053", None, 1, "536414", datetime(2010, 12, 14, 11, 52)),
    ]
    assert alter("select line, reason from skipped_rows", "log.duckdb") == [(6, "no item")]


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        (LOG, ["in.csv"], "give it with --events"),
        (CLICKS, ["--events", "in.csv"], "type 'gift'. The types found are 'gift', 'purchase', 'view'"),
        (CLICKS, ["--events", "in.csv", "--event-weights", "gift=1,purchase=1"], "type 'view'"),
        (CLICKS, ["--events", "in.csv", "--event-weights", "view"], "as in view=0.2,purchase=1"),
        (CLICKS + "bob,y,\n", ["--events", "in.csv"], "line 6: the event type is empty"),
        (LOG, ["--events", "in.csv", "--event-weights", "view=1"], "--event-column"),
        (LOG, ["--events", "in.csv", "--rank-by", "prediction"], "needs ratings"),
        (SMALL, ["in.csv", "--basket-column", "rating"], "goes with --events"),
        ("user,item,qty\n,x,lots\n", ["--events", "in.csv"], 'line 2: the quantity "lots" is not a number'),
        ("user,item,qty\nann,x,inf\n", ["--events", "in.csv"], 'the quantity "inf"'),
        ("user,item,qty\n,x,1\nann,x,-1\n", ["--events", "in.csv"], "nobody likes anything"),
        ("user,item,qty\n,x,1\n", ["--events", "in.csv"], "Check --user-column"),
        ("user,item\n", ["--events", "in.csv"], "no events"),
        ("1,2,3\n4,5,6\n", ["--events", "in.csv"], "--user-column and --item-column"),
    ],
)
def test_bad_input_is_refused_with_its_fix(run, text, arguments, words):
    write(text, "in.csv")
    is_usage = words in ("as in view=0.2,purchase=1", "--event-column", "needs ratings", "goes with --events")
    assert words in " ".join(run("build", *arguments, status=2 if is_usage else 1).stderr.split())
    assert not Path("in.duckdb").exists()


def test_weights_are_relative_and_outlive_an_update():
    with build(None, events=write(CLICKS), event_weights="view=1, Purchase=5,gift=0") as model:
        model.update(events=write("user,item,event\ncy,x,view\ncy,w,purchase\n", "more.csv"))
        assert rows(model, "select user_id, item_id from buy_again order by all") == [
            ("ann", "y"),
            ("bob", "x"),
            ("cy", "w"),
        ]
        assert rows(
            model, "select thousandths from internal.histories where user_id = 'cy' order by all"
        ) == [(286,), (667,)]
        with pytest.raises(DuckslopeError, match="type 'click'"):
            model.update(events=write("user,item,event\ncy,x,click\n", "more.csv"))
        with pytest.raises(DuckslopeError, match="type 'click'"):
            model.recommend(events="more.csv")
        model.update(event_weights={"view": 1, "purchase": 1, "gift": -1})
        assert rows(model, "select count(*) from buy_again") == [(5,)]


def test_ratings_and_events_share_ids_and_options():
    ratings = write("who,item,rating\n1,7,5\n2,7,1\n")
    done = write("customer_id,item\n1,a'b\nguest,7\n3,7\n", "events.csv")
    with build(ratings, events=done, user_column="who", anonymous="guest") as model:
        assert rows(model, "select user_id, n_ratings from users") == [(1, 1), (2, 1), (3, 0)]
        assert rows(model, "select item_id, n_ratings from items") == [("7", 2), ("a'b", 0)]
        assert rows(model, "select user_id from events where item_id = '7' order by all") == [(3,), (None,)]
        assert model.recommend(events={"a'b": 1})["item_id"].to_pylist() == ["7"]
        assert model.predict(3, "a'b") == 3


def test_events_come_from_a_query_or_a_table_of_a_database():
    alter(
        "create table orders as select 1 as user_id, 2 as item_id; create table other as select 1",
        "shop.duckdb",
    )
    for source in ({"events": "shop.duckdb"}, {"events_query": "select 1 as user_id, 2 as item_id"}):
        with build(None, **source) as model:
            assert rows(model, "select user_id, item_id from events") == [(1, 2)]


def test_an_update_is_safe_to_run_twice_and_with_overlapping_files(run):
    run("build", "--events", days(0, 6, "all.csv"))
    run("build", "--events", days(0, 4, "a.csv"), "--events", days(0, 6, "b.csv"), "-o", "both.duckdb")
    run("build", "--events", days(1, 3, "first.csv"), "-o", "model.duckdb")
    arguments = ("update", "model.duckdb", "--events", days(0, 5, "a.csv"), "--events", days(3, 6, "b.csv"))
    assert "Events added: 4; in the model already: 2" in run(*arguments).stderr
    assert "is unchanged" in run(*arguments).stderr
    for query in (ALL_EVENTS, "from recommendations order by all", "from trending_items"):
        assert alter(query) == alter(query, "all.duckdb") == alter(query, "both.duckdb")


def test_an_order_is_the_same_with_and_without_a_clear_date():
    unclear = "order_id,user,item,date\n1,ann,x,01/02/2024\n"
    with build(None, events=write(unclear)) as model:
        model.update(events=write(unclear + "2,ann,x,13/02/2024\n"))
        model.update(events=write(unclear))
        assert rows(model, "select basket_id, month(occurred_at) from events order by all") == [
            ("1", 2),
            ("2", 2),
        ]


def test_a_build_does_not_lose_the_events_of_an_update_or_of_sql(run):
    first = ("build", "--events", days(0, 3, "a.csv"), "-o", "model.duckdb")
    run(*first)
    run("update", "model.duckdb", "--events", days(3, 6, "b.csv"))
    assert "lacks 3 of them" in run(*first, status=1).stderr
    assert "lacks 3 of them" in run("build", write(SMALL), "-o", "model.duckdb", status=1).stderr
    run("build", "--events", "b.csv", "-o", "model.duckdb")
    alter("insert into events (user_id, item_id) values ('cy', 'x')")
    assert "user cy, item x" in run("build", "--events", "b.csv", "-o", "model.duckdb", status=1).stderr
    run("update", "model.duckdb")
    assert alter("select item_id from recommendations where user_id = 'cy'") == [("y",)]


def test_a_model_gains_and_loses_either_input(small):
    alter("create table events as select 'mine' as note")
    with duckslope.open(small) as model:
        model.update(table(("cy", "x", 3)))
        with pytest.raises(DuckslopeError, match="Your table events has a name that duckslope needs"):
            model.update(events=events(("dee", "x")))
        alter("drop table events")
        model.update(events=events(("dee", "x"), ("ann", "new")))
        assert rows(model, "select user_id, item_id from buy_again order by all") == [
            ("ann", "new"),
            ("dee", "x"),
        ]
        model.update(delete=events(("ann", "new")))
        model.forget("ann", "bob", "cy")
        assert rows(model, "select user_id, item_id from events") == [("dee", "x")]
        with pytest.raises(DuckslopeError, match="needs a model with ratings"):
            model.predict("dee", "x")
        assert model.update(table(("dee", "y", 4), ("eve", "y", 2))).predict("nobody", "x") == 3


def test_forgetting_leaves_no_trace_and_no_influence():
    secret = [("q7-secret-user", item, 1, "q7-secret-order", datetime(2024, 2, 1)) for item in "xz"]
    others = [(user, item, 1, user, datetime(2024, 1, 1)) for user in ("ann", "bob") for item in (user, "x")]
    with build(None, events=events(*others, secret[0])) as model:
        model.update(events=events(*secret)).forget("q7-secret-user")
    assert b"q7-secret" not in Path("model.duckdb").read_bytes()
    duckslope.build(None, "without.duckdb", events=events(*others))
    for relation in ("events", "items", "recommendations", "trending_items", "buy_again"):
        assert alter(f"from {relation} order by all") == alter(
            f"from {relation} order by all", "without.duckdb"
        )


def test_a_public_export_rests_on_five_users_and_holds_no_purchases():
    baskets = (
        [(f"u{n}", "ab") for n in range(5)] + [("one", "cd")] * 9 + [(None, "ef")] * 9 + [("u0", "g")] * 60
    )
    lines = [
        (user, item, 1, str(n), datetime(2024, 1, 1))
        for n, (user, items) in enumerate(baskets)
        for item in items
    ]
    with build(None, events=events(*lines)) as model:
        assert rows(model, "select count(*) from bought_together") == [(6,)]
        public = {path.stem: pq.read_table(path) for path in model.export("public")}
        assert public.keys() == {"similar_items", "popular_items", "trending_items", "bought_together"}
        assert all(sorted(rows["item_id"].to_pylist()) == ["a", "b"] for rows in public.values())
        assert {path.stem for path in model.export("own", personal=True)} - {*public} == {
            "recommendations",
            "buy_again",
        }
        Path("own/recommendations.parquet").unlink()
        with pytest.raises(DuckslopeError, match="personal data"):
            model.export("own")


def test_the_commands(run, orders, shop):
    def items(*arguments):
        return [
            row["item_id"]
            for row in json.loads(run("recommend", orders.path, *arguments, "--format", "json").stdout)
        ]

    again = rows(
        orders,
        "select item_id from buy_again natural join items where user_id = 42 and in_stock order by rank",
    )
    assert items(42, "--again", "--where", "in_stock", "-n", 3) == [item for (item,) in again[:3]]
    assert items("--basket", 1003, "-n", 1) == [1007]
    first = items(42)[0]
    assert first not in items(42, "--events", write(f"item\n{first}\n"))
    assert "lift" in run("similar", orders.path, 1003, "--bought-together").stdout
    assert "Flagged 0 of" in run("audit", orders.path).stderr
    for model, arguments, words in [
        (orders, ["predict", 42, 1003], "needs a model with ratings"),
        (orders, ["explain", 42, 1003], "needs a model with ratings"),
        (orders, ["recommend", "--ratings", "ratings.csv"], "needs a model with ratings"),
        (shop, ["recommend", 42, "--again"], "needs a model with events"),
        (shop, ["similar", 1003, "--bought-together"], "needs events with baskets"),
    ]:
        assert words in run(arguments[0], model.path, *arguments[1:], status=1).stderr


def test_evaluate_splits_by_time_and_follows_the_definition_of_ndcg():
    lines = pq.read_table(ORDERS).to_pylist()
    cut = sorted(row["ordered_at"] for row in lines)[-(-len(lines) * 4 // 5) - 1]
    train, test = (
        [row for row in lines if (row["ordered_at"] > cut) == is_late] for is_late in (False, True)
    )
    had = {(row["user_id"], row["item_id"]) for row in train if row["user_id"]}
    bought = {(row["user_id"], row["item_id"]) for row in test if row["quantity"] > 0}
    bought = {pair for pair in bought if pair[0] in dict(had)}

    def ndcg(list_of, wanted):
        users = {u: {j for p, j in wanted if p == u} for u, _ in wanted}
        return fmean(
            sum(1 / log2(place + 2) for place, j in enumerate(list_of(u)[:10]) if j in items)
            / sum(1 / log2(place + 2) for place in range(min(10, len(items))))
            for u, items in users.items()
        )

    with build(None, events=pa.Table.from_pylist(train)) as model:

        def own(name):
            listed = rows(model, f"select user_id, item_id from {name} order by rank")
            return lambda user: [j for u, j in listed if u == user]

        def shared(name):
            listed = rows(model, f"select item_id from {name} order by rank")
            return lambda user: [j for (j,) in listed if (user, j) not in had]

        expected = {
            ("recommendations", "default"): ndcg(own("recommendations"), bought - had),
            ("recommendations", "popular"): ndcg(shared("popular_items"), bought - had),
            ("recommendations", "trending"): ndcg(shared("trending_items"), bought - had),
            ("buy_again", "default"): ndcg(own("buy_again"), bought),
        }
    for given in (
        {"events": ORDERS},
        {"events": pa.Table.from_pylist(train), "test": pa.Table.from_pylist(test)},
    ):
        board = {(row["list"], row["ranker"]): row["ndcg"] for row in duckslope.evaluate(**given).to_pylist()}
        assert board.pop(("buy_again", "most_often")) > 0
        assert board == pytest.approx(expected)


@pytest.mark.parametrize("split", [None, "leave-one-out"])
def test_evaluate_without_times_keeps_a_pair_on_one_side(run, split):
    rng = random.Random(0)
    lines = [(user, rng.randrange(20)) for user in range(40) for _ in range(6)] * 2
    board = duckslope.evaluate(events=events(*lines), split=split).to_pylist()
    assert {(row["list"], row["ranker"]) for row in board} == {
        ("recommendations", "default"),
        ("recommendations", "popular"),
    }
    assert (board[0]["n_users"] == 40) == bool(split)
    assert (
        "needs events with times"
        in run("evaluate", "--events", write("user,item\n1,2\n"), "--split", "time", status=1).stderr
    )


def test_evaluate_does_not_learn_from_reviews_of_held_out_purchases():
    """If it did, no test item would be new to its user."""
    done = pq.read_table(SAMPLE, columns=["user_id", "item_id", "rated_at"])
    for split in ("time", "random"):
        alone, both = (duckslope.evaluate(ratings, events=done, split=split) for ratings in (None, SAMPLE))
        assert both["n_users"].equals(alone["n_users"])


def test_the_last_known_user_can_be_forgotten():
    with build(None, events=events(("ann", "x", 1, "a"), (None, "y", 1, "b"))) as model:
        assert model.forget("ann").recommend("ann")["item_id"].to_pylist() == ["y"]
