"""After any updates, edits by SQL, deletes and forgets, a model is the one that a rebuild would give."""

import random
from datetime import datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from comparing import assert_same_relations
from helpers import SAMPLE, alter, build, random_ratings, rows, table, write

import duckslope
from duckslope.graph import planning

DATED = ("user_id", "item_id", "rating", "rated_at")
RATINGS = "select user_id, item_id, rating from ratings order by all"


def day(number):
    return None if number is None else datetime(2020, 1, 1) + timedelta(number)


class Ledger:
    """The rules of a refresh, in plain Python."""

    def __init__(self, ratings):
        self.rows = {(row["user_id"], row["item_id"]): row for row in ratings}
        self.came_undated = set()

    def update(self, row):
        stored = self.rows.get(pair := (row["user_id"], row["item_id"]), {})
        when, stored_when = row.get("rated_at"), stored.get("rated_at")
        differs = row["rating"] != stored.get("rating")
        if when and stored_when:
            if when < stored_when or (when == stored_when and differs and pair in self.came_undated):
                return
            if when > stored_when:
                self.came_undated.discard(pair)
        elif stored_when and differs:
            self.came_undated.add(pair)
        self.rows[pair] = stored | {column: value for column, value in row.items() if value is not None}

    def remove(self, is_gone):
        self.rows = {pair: row for pair, row in self.rows.items() if not is_gone(pair)}
        self.came_undated &= self.rows.keys()


@pytest.mark.parametrize("seed", range(6))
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
    ledger = Ledger(row for row in pool[::2] if row["item_id"] != pool[0]["item_id"])
    model = build(pa.Table.from_pylist(list(ledger.rows.values()), schema), **settings)

    def update():
        changes = [
            row | {"rating": rng.choice(levels), "rated_at": day(rng.choice([None, 0, 1, 2, 3]))}
            for row in rng.sample(pool, 16)
        ]
        lacking = rng.choice([[], ["rated_at"], ["helpful_votes", "total_votes"]])
        incoming = pa.Table.from_pylist(changes, schema).drop_columns(lacking)
        for row in incoming.to_pylist():
            ledger.update(row)
        model.update(incoming)

    def delete():
        pairs = rng.sample(list(ledger.rows), 3)
        ledger.remove(pairs.__contains__)
        model.update(delete=table(*pairs))

    def forget():
        gone, _ = rng.choice(list(ledger.rows))
        ledger.remove(lambda pair: pair[0] == gone)
        model.forget(gone)

    def edit():
        changed, gone = rng.sample(list(ledger.rows), 2)
        new = rng.choice([row for row in pool if (row["user_id"], row["item_id"]) not in ledger.rows])
        ledger.rows[changed] = ledger.rows[changed] | {"rating": rng.choice(levels)}
        ledger.remove(gone.__eq__)
        ledger.update(new)
        where = "where user_id = ? and item_id = ?"
        alter(f"update ratings set rating = ? {where}", parameters=[ledger.rows[changed]["rating"], *changed])
        alter(f"delete from ratings {where}", parameters=gone)
        alter("insert into ratings values (?, ?, ?, ?, ?, ?)", parameters=list(new.values()))

    steps = rng.sample([update, update, delete, forget, edit], 5)
    for step in [*steps, *[model.update] * (steps[-1] is edit)]:
        step()
    final = pa.Table.from_pylist(list(ledger.rows.values()), schema)
    with model, duckslope.build(final, "b.duckdb", **settings) as rebuilt:
        assert_same_relations(model, rebuilt)


def test_a_bare_update_checks_what_sql_has_done(command, small):
    alter(
        "insert into ratings (user_id, item_id, rating) "
        "values ('ann', 'x', 2), ('cy', 'y', 9), ('di', 'y', null)"
    )
    assert "table ratings, line 6: the rating 9 is outside" in command("update", small, status=1).stderr
    alter("update ratings set rating = 3 where rating = 9; delete from ratings where item_id = 'z'")
    assert "skipped 1 not rated, 1 replaced" in command("update", small).stderr
    assert alter(RATINGS) == [("ann", "x", 2), ("ann", "y", 1), ("bob", "x", 4), ("cy", "y", 3)]
    assert alter("from item_deviations where item_id = 'x'") == [("x", "y", 1, 1)]


def test_an_update_that_brings_nothing_still_takes_up_an_edit(command, small):
    alter("update ratings set helpful_votes = 0, total_votes = 5 where item_id = 'z'")
    command("update", small, "ratings.csv")
    assert alter("select weight from trusted_ratings where item_id = 'z'") == [(0.5,)]


def test_single_ratings_are_deleted(command, small):
    gone = write("item,user\nz,bob\nz,nobody\n", "gone.csv")
    assert "deleted: 1, for 2 rows" in command("update", small, "--delete", gone).stderr
    assert alter("select item_id from items order by all") == [("new",), ("x",), ("y",)]
    assert "unchanged" in command("update", small, "--delete", gone).stderr
    assert "no ratings" in command("update", small, "--delete", "ratings.csv", status=1).stderr


def test_a_column_that_the_file_lacks_erases_nothing(command, shop):
    before = write(shop.path.read_bytes(), "model.duckdb")
    pq.write_table(pq.read_table(SAMPLE, columns=["user_id", "item_id", "rating"]), "bare.parquet")
    assert "unchanged" in command("update", before, "bare.parquet").stderr
    user, item, _, *details = rows(shop, "from ratings where total_votes > 0 and rating > 1 limit 1")[0]
    command("update", before, write(f"{user},{item},1\n"))
    assert alter(f"from ratings where user_id = {user} and item_id = {item}") == [(user, item, 1, *details)]


def test_an_older_file_never_undoes_a_newer_rating(command):
    january, june, july = (
        write(f"user,item,rating,date\n1,1,{rating},2021-{month}-01\n2,1,5,2021-01-01\n", f"{month}.csv")
        for rating, month in [(1, "01"), (5, "06"), (3, "07")]
    )
    command("build", january, "-o", "model.duckdb")
    for file, rating in [(june, 5), (write("1,1,2\n"), 2), (january, 2), (june, 2), (july, 3)]:
        command("update", "model.duckdb", file)
        assert alter("select rating from ratings where user_id = 1") == [(rating,)], file


def test_an_update_run_twice_leaves_the_file_alone(run):
    build(table((1, 1, 5, day(5)), (1, 2, 1, day(5)), (2, 1, 3, None), columns=DATED))
    write("user,item,rating,date\n1,1,2,2020-01-01\n1,2,4,\n2,1,1,2019-01-01\n3,3,,\n3,1,2,2020-02-02\n")
    assert "added: 1; changed: 2" in run("update", "model.duckdb", "ratings.csv").stderr
    before = Path("model.duckdb").read_bytes()
    assert "unchanged" in run("update", "model.duckdb", "ratings.csv").stderr
    assert Path("model.duckdb").read_bytes() == before
    assert alter(RATINGS) == [(1, 1, 5), (1, 2, 4), (2, 1, 1), (3, 1, 2)]
    assert alter("select line, reason from skipped_rows") == [
        (2, "replaced by a later rating"),
        (5, "not rated"),
    ]


def test_an_id_with_zero_decimals_is_the_integer(command):
    build(table((42, 1, 5), (7, 1, 1), (7, 2, 4)))
    assert "changes from" not in command("update", "model.duckdb", write("42.0,2,3\n7,1.0,2\n")).stderr
    assert alter(RATINGS) == [(7, 1, 2), (7, 2, 4), (42, 1, 5), (42, 2, 3)]
    assert "Unknown" not in command("predict", "model.duckdb", "42.0", "1.0").stderr
    result = command("update", "model.duckdb", write("42.0,2,1\nguest,2,4\n"))
    assert "user_id changes from BIGINT to VARCHAR" in result.stderr
    assert alter(RATINGS)[:2] == [("42", 1, 5), ("42", 2, 1)]
    assert len(alter(RATINGS)) == 5


def test_new_ids_turn_a_column_into_text_for_good():
    with build(table((7, 1, 5), (10, 1, 1), (10, 2, 4))) as model:
        alter("create view a as from users; create view b as from a; create view _0 as from b")
        alter("comment on view b is 'B'")
        model.update(table(("007", 2, 3), ("7", 1, 2))).forget("007")
        assert rows(model, RATINGS) == [("10", 1, 1), ("10", 2, 4), ("7", 1, 2)]
        assert rows(model, "select user_id from _0") == [("10",), ("7",)]
        assert rows(model, "select comment from duckdb_views() where view_name = 'b'") == [("B",)]


def test_column_choices_and_the_order_of_dates_are_remembered(run):
    header = "who,what,stars,score,when\n"
    options = ["--user-column=who", "--item-column=what", "--rating-column=score", "--time-column=5"]
    run("build", write(header + "a,x,1,5,25/02/2020\nb,x,1,2,\n"), *options, "--unrated", 0)
    run("update", "ratings.duckdb", write(header + "a,x,1,3,01/03/2020\nc,x,1,0,\n", "new.csv"))
    options = ["--user-column=1", "--item-column=2", "--rating-column=3"]
    run("update", "ratings.duckdb", write("d,x,4\n", "bare.csv"), *options)
    assert alter("select user_id, rating, rated_at from ratings", "ratings.duckdb") == [
        ("a", 3, datetime(2020, 3, 1)),
        ("b", 2, None),
        ("d", 4, None),
    ]


def test_stored_positions_do_not_override_a_header(command):
    build(write("x,ann,5\ny,ann,1\n"), user_column=2, item_column=1)
    command("update", "model.duckdb", write("user,item,rating\nbob,x,4\n"), write("y,cy,2\n", "bare.csv"))
    assert alter(RATINGS)[2:] == [("bob", "x", 4), ("cy", "y", 2)]


def test_an_option_given_as_its_default_overrides_the_stored_one(command):
    model, bad = build(table((1, 1, 5), (2, 1, 1)), skip_bad_rows=True), write("3,1,4\n4,1,oops\n")
    assert "oops" in command("update", model.path, bad, "--no-skip-bad-rows", status=1).stderr
    with pytest.raises(duckslope.DuckslopeError, match="oops"):
        model.update(bad, skip_bad_rows=False)
    assert "1 bad" in command("update", model.path, bad).stderr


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


def test_items_and_the_network_are_kept_or_replaced(run, small):
    run("update", small, "--network", write("ann,cy\n", "links.csv"))
    alter("update items set title = 'Why' where item_id = 'y'")
    run("update", small, write("user,item,rating\ncy,new,3\n"))
    assert alter("select title from items") == [("Newcomer",), ("Ex",), ("Why",), (None,)]
    assert alter("select other_user_id from user_trust where is_stated") == [("cy",)]
    assert b"Newcomer" in small.read_bytes()
    run("update", small, "--items", write("id,name\nz,Zed\n"), "--network", write("cy,bob\n", "links.csv"))
    assert alter("from items where is_available") == [("z", 1, 2, True, True, "Zed")]
    assert alter("select other_user_id from user_trust where is_stated") == [("bob",)]
    assert b"Newcomer" not in small.read_bytes()


def test_the_blend_is_fitted_again(shop):
    with build(shop.sql("from ratings where user_id < 60"), method="blend") as model:
        fitted = rows(model, "from blend_weights")
        model.update(shop.sql("from ratings where user_id between 60 and 90"))
        with duckslope.build(model.sql("from ratings"), "b.duckdb", method="blend") as rebuilt:
            assert rows(model, "from blend_weights") == rows(rebuilt, "from blend_weights") != fitted


@pytest.mark.parametrize("arguments", [["update", "ratings.csv"], ["forget", "ann"], ["export", "lists"]])
def test_only_models_of_a_known_format_are_taken(run, small, arguments):
    alter("update model_info set value = '99' where key = 'format_version'")
    for path, mentions in [(small, "Upgrade"), ("ratings.csv", "not a duckslope"), ("no.duckdb", "no model")]:
        assert mentions in run(arguments[0], path, arguments[1], status=1).stderr
