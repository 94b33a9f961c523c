"""After any updates and forgets, a model is the one that a rebuild would give."""

import random
from datetime import datetime, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from helpers import build, random_ratings, rows, table, write

import duckslope
from duckslope import planning
from duckslope.graph.catalog import model_relations

DATED = ("user_id", "item_id", "rating", "rated_at")
SHOP = "user,item,rating\nann,x,5\nann,y,1\nbob,x,4\nbob,z,2\n"


def assert_same_relations(model, rebuilt, *, but=()):
    names = [name for (name,) in rows(rebuilt, "select name from _relations order by name")]
    assert rows(model, "from _relations order by name") == rows(rebuilt, "from _relations order by name")
    for name in set(names) - {"model_info", "skipped_rows", *but}:
        query = f"from {name} order by {', '.join(model_relations()[name].key) or 'all'}"
        found, expected = model.sql(query), rebuilt.sql(query)
        assert (found.schema, len(found)) == (expected.schema, len(expected)), name
        for row, expected_row in zip(found.to_pylist(), expected.to_pylist(), strict=True):
            assert row == expected_row or row == pytest.approx(expected_row, abs=1e-8), name


def day(number):
    return None if number is None else datetime(2020, 1, 1) + timedelta(number)


def alter(statement, path="model.duckdb"):
    with duckdb.connect(path) as connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("seed", range(9))
def test_any_sequence_equals_a_rebuild(seed, monkeypatch):
    monkeypatch.setattr(planning, "BLOCK_ROWS", 600)
    rng = random.Random(seed)
    settings = [
        {"max_history": 3},
        {"trust": "scale", "min_trust": 0.4, "method": "item_knn"},
        {"hops": 2, "exclude_suspicious": True, "rank_by": "prediction"},
    ][seed % 3]
    pool = [row | {"rated_at": day(rng.choice([None, 1, 2]))} for row in random_ratings(seed)]
    levels = sorted({row["rating"] for row in pool})
    settings["scale"] = levels[0], levels[-1]
    schema = pa.Table.from_pylist(pool).schema
    late_item = pool[0]["item_id"]
    state = {(r["user_id"], r["item_id"]): r for r in pool[::2] if r["item_id"] != late_item}
    model = build(pa.Table.from_pylist(list(state.values()), schema), **settings)
    for _ in range(4):
        if rng.random() < 0.3:
            gone, _ = rng.choice(list(state))
            state = {pair: row for pair, row in state.items() if pair[0] != gone}
            model.forget(gone)
            continue
        changes = [
            row | {"rating": rng.choice(levels), "rated_at": day(rng.choice([None, 0, 1, 2, 3]))}
            for row in rng.sample(pool, 12)
        ]
        for row in changes:
            stored = state.get(pair := (row["user_id"], row["item_id"]), row)
            if not (row["rated_at"] and stored["rated_at"] and row["rated_at"] < stored["rated_at"]):
                state[pair] = row
        model.update(pa.Table.from_pylist(changes, schema))
    with (
        model,
        duckslope.build(pa.Table.from_pylist(list(state.values()), schema), "b.duckdb", **settings) as b,
    ):
        assert_same_relations(model, b)


def test_an_update_run_twice_leaves_the_file_alone(run):
    build(table((1, 1, 5, day(5)), (1, 2, 1, day(5)), (2, 1, 3, None), columns=DATED))
    write("user,item,rating,date\n1,1,2,2020-01-01\n1,2,4,\n2,1,1,2019-01-01\n3,3,,\n3,1,2,2020-02-02\n")
    assert "added: 1; changed: 2" in run("update", "model.duckdb", "ratings.csv").stderr
    before = Path("model.duckdb").read_bytes()
    assert "unchanged" in run("update", "model.duckdb", "ratings.csv").stderr
    assert Path("model.duckdb").read_bytes() == before
    assert alter("select user_id, item_id, rating from ratings") == [
        (1, 1, 5),
        (1, 2, 4),
        (2, 1, 1),
        (3, 1, 2),
    ]
    assert alter("select line, reason from skipped_rows") == [
        (2, "replaced by a later rating"),
        (5, "not rated"),
    ]


def test_column_choices_and_the_order_of_dates_are_remembered(run):
    header = "who,what,stars,score,when\n"
    options = [
        "--user-column",
        "who",
        "--item-column",
        "what",
        "--rating-column",
        "score",
        "--time-column",
        5,
    ]
    run("build", write(header + "a,x,1,5,25/02/2020\nb,x,1,2,\n"), *options, "--unrated", 0)
    run("update", "ratings.duckdb", write(header + "a,x,1,3,01/03/2020\nc,x,1,0,\n", "new.csv"))
    run("update", "ratings.duckdb", write("d,x,4\n", "bare.csv"), *options[:1], 1, "--item-column", 2,
        "--rating-column", 3, "--time-column", "none")  # fmt: skip
    assert alter("select user_id, rating, rated_at from ratings", "ratings.duckdb") == [
        ("a", 3, datetime(2020, 3, 1)),
        ("b", 2, None),
        ("d", 4, None),
    ]


def test_an_unclear_date_that_decides_a_replacement_stops_the_update(run):
    build(table((1, 1, 5, day(40)), (2, 1, 1, None), columns=DATED))
    new = write("user,item,rating,date\n1,1,2,01/03/2020\n")
    assert "--date-order" in run("update", "model.duckdb", new, status=1).stderr


@pytest.mark.parametrize("stored", [(1, 5), (3, 3)])
def test_the_scale_widens_only_when_asked(run, stored):
    build(table((1, 1, stored[0]), (2, 1, stored[1])))
    new = write("user,item,rating\n3,1,9\n")
    assert "wider --scale" in run("update", "model.duckdb", new, status=1).stderr
    assert "stored ratings run from" in run("update", "model.duckdb", new, "--scale", 4, 10, status=1).stderr
    run("update", "model.duckdb", new, "--scale", 0, 10)
    run("forget", "model.duckdb", 3)
    assert alter("select value from model_info where key like 'scale%' order by key") == [("10",), ("0",)]


def test_new_ids_turn_a_column_into_text_for_good():
    with build(table((7, 1, 5), (10, 1, 1), (10, 2, 4))) as model:
        model.close()
        alter(
            "create view a as from users; create view b as from a; create view _0 as from b; "
            "comment on view b is 'B'"
        )
        model.update(table(("007", 2, 3), ("7", 1, 2))).forget("007")
        assert rows(model, "select user_id, item_id, rating from ratings") == [
            ("10", 1, 1),
            ("10", 2, 4),
            ("7", 1, 2),
        ]
        assert rows(model, "select user_id from _0") == [("10",), ("7",)]
        assert rows(model, "select comment from duckdb_views() where view_name = 'b'") == [("B",)]


def test_items_and_the_network_are_kept_or_replaced(run):
    items, links = write("id,title\nx,Ex\nnew,Newcomer\n", "items.csv"), write("ann,cy\n", "links.csv")
    run("build", write(SHOP), "-o", "model.duckdb", "--items", items, "--network", links)
    alter("update items set title = 'Why' where item_id = 'y'; alter table items add price int default 3")
    run("update", "model.duckdb", write("user,item,rating\ncy,new,3\n"))
    assert alter("select title, price from items") == [("Newcomer", None), ("Ex", 3), ("Why", 3), (None, 3)]
    assert alter("select other_user_id from user_trust where is_stated") == [("cy",)]
    run(
        "update",
        "model.duckdb",
        "--items",
        write("id,name\nz,Zed\n"),
        "--network",
        write("cy,bob\n", "links.csv"),
    )
    assert alter("select * exclude (n_ratings, mean_rating) from items order by 2 limit 1") == [("z", "Zed")]
    assert alter("select other_user_id from user_trust where is_stated") == [("bob",)]


def test_an_update_keeps_the_blends_weights_and_forgetting_fits_them_again(shop):
    with build(shop.sql("from ratings where user_id < 100"), method="blend") as model:
        fitted = rows(model, "from blend_weights")
        assert (
            rows(model.update(shop.sql("from ratings where user_id = 101")), "from blend_weights") == fitted
        )
        rest = shop.sql("from ratings where user_id < 100 and user_id <> 42")
        with duckslope.build(rest, "b.duckdb", method="blend") as rebuilt:
            assert (
                rows(model.forget([42, 101]), "from blend_weights")
                == rows(rebuilt, "from blend_weights")
                != fitted
            )


THEIRS = """
create schema mine; create sequence mine.ids; create type mood as enum ('good', 'bad');
create table mine.ratings (id int primary key default nextval('mine.ids'), feel mood, twice int as (2 * id));
insert into mine.ratings (feel) values ('good'), ('bad');
comment on table mine.ratings is 'It''s mine'; comment on column mine.ratings.feel is 'How';
create view busy as select count(*) from users; create macro half(x) as x / 2;
create index by_user on recommendations (user_id);
"""


@pytest.mark.parametrize(("command", "n_users"), [(["update", "new.csv"], 3), (["forget", "bob"], 1)])
def test_what_a_user_added_survives(run, command, n_users):
    build(write(SHOP))
    write("user,item,rating\ncy,x,3\n", "new.csv")
    alter(THEIRS)
    run(command[0], "model.duckdb", command[1])
    assert alter("from busy, (select half(3))") == [(n_users, 1.5)]
    assert alter("from mine.ratings") == [(1, "good", 2), (2, "bad", 4)]
    assert alter("select nextval('mine.ids'), index_name from duckdb_indexes()") == [(3, "by_user")]
    assert alter("select comment from duckdb_tables() where schema_name = 'mine'") == [("It's mine",)]
    with pytest.raises(duckdb.ConstraintException):
        alter("insert into mine.ratings (id) values (1)")
    assert "mine.ratings" in run("build", "ratings.csv", "-o", "model.duckdb", status=1).stderr


def test_a_column_added_to_our_table_is_not_lost(run):
    build(write(SHOP))
    alter("alter table users add email varchar")
    assert "users.email" in run("forget", "model.duckdb", "bob", status=1).stderr
    assert "users.email" in run("build", "ratings.csv", "-o", "model.duckdb", status=1).stderr


@pytest.mark.parametrize("addition", ["select 1", THEIRS], ids=["alone", "with additions"])
def test_a_forgotten_id_is_nowhere_in_the_file(run, addition):
    secret = "Qz9@wx.example"
    own = write(
        f"user,item,rating\n{secret},x,1\n{secret},x,2\n{secret},y,oops\n5,{secret},oops\nbob,y,\n",
        f"{secret}.csv",
    )
    links = write(f"{secret},ann\nbob,{secret}\nann,bob\n", "links.csv")
    build([write(SHOP), own], network=links, hops=2, skip_bad_rows=True)
    alter(addition)
    assert secret.encode() in Path("model.duckdb").read_bytes()
    run("forget", "model.duckdb", secret)
    # Statistics keep the first eight bytes of a column's least and greatest text.
    assert secret[:7].encode() not in Path("model.duckdb").read_bytes()
    assert alter("select user_id, line from skipped_rows") == [("bob", 6)]
    assert alter("select truster, trustee from internal.stated_trust") == [("ann", "bob")]


def test_forgetting_nobody_or_everybody_changes_nothing(run):
    before = build(write(SHOP)).path.read_bytes()
    assert "Unknown user 'Ann'" in run("forget", "model.duckdb", "Ann").stderr
    assert "Delete the file" in run("forget", "model.duckdb", "ann", "bob", status=1).stderr
    assert "RATINGS" in run("update", "model.duckdb", status=2).stderr
    assert Path("model.duckdb").read_bytes() == before


@pytest.mark.parametrize("command", [["update", "ratings.csv"], ["forget", "ann"], ["export", "lists"]])
def test_only_models_of_a_known_format_are_taken(run, command):
    build(write(SHOP))
    alter("update model_info set value = '99' where key = 'format_version'")
    for path, mentions in [
        ("model.duckdb", "Upgrade"),
        ("ratings.csv", "not a duckslope"),
        ("no.duckdb", "no model"),
    ]:
        assert mentions in run(command[0], path, command[1], status=1).stderr
