"""What a user adds to a model outlives a refresh."""

import json

import duckdb
import pytest
from helpers import OWN_OBJECTS, alter, write


@pytest.mark.parametrize(("arguments", "n_users"), [(["update", "new.csv"], 3), (["forget", "bob"], 1)])
def test_objects_survive(run, small, arguments, n_users):
    write("user,item,rating\ncy,x,3\n", "new.csv")
    alter(OWN_OBJECTS)
    run(arguments[0], small, arguments[1])
    assert alter("from busy, (select half(3))") == [(n_users, 1.5)]
    assert alter("from mine.ratings") == [(1, "good", 2), (2, "bad", 4)]
    assert alter("select nextval('mine.ids'), index_name from duckdb_indexes()") == [(3, "by_user")]
    assert alter(
        "select comment from duckdb_tables() where table_name = 'ratings' and schema_name = 'mine'"
    ) == [("It's mine",)]
    with pytest.raises(duckdb.ConstraintException):
        alter("insert into mine.ratings (id) values (1)")
    assert "mine.ratings" in run("build", "ratings.csv", "-o", small, status=1).stderr


def test_tables_with_foreign_keys_survive(run, small):
    chain = [f"t{number}" for number in (5, 1, 4, 2, 3)]
    alter("create table t5 (id int primary key); insert into t5 values (1)")
    for parent, child in zip(chain, chain[1:], strict=False):  # noqa: RUF007
        alter(f"create table {child} (id int primary key references {parent} (id))")
        alter(f"insert into {child} values (1)")
    run("update", small)
    assert alter(f"from {', '.join(chain)}") == [(1,) * 5]
    with pytest.raises(duckdb.ConstraintException):
        alter("insert into t3 values (2)")


def test_a_table_that_duckdb_cannot_copy_survives_an_update_and_stops_a_forget(run, small):
    alter("create table tree (id int primary key, parent int references tree (id))")
    for id, parent in [(2, None), (1, None), (3, 1)]:
        alter("insert into tree values (?, ?)", parameters=[id, parent])
    assert "foreign keys" in run("forget", small, "bob", status=1).stderr
    run("update", small, write("cy,x,3\n"))
    assert alter("select count(*), count(parent), (select count(*) from users) from tree") == [(3, 1, 3)]


def test_columns_and_comments_survive_with_new_items_too(command, small):
    alter("""
        alter table items add margin int default 3; update items set margin = 8 where item_id = 'x';
        alter table users add "e""mail" varchar; update users set "e""mail" = user_id || '@shop';
        alter table ratings add channel varchar; update ratings set channel = 'app' where item_id = 'y';
        comment on column items.margin is 'In cents'; comment on table users is 'Ours';
        comment on column predictions.support is 'See the wiki'; comment on view popular_items is 'Front page'
    """)
    assert "a comment on users" in command("build", "ratings.csv", "-o", small, status=1).stderr
    command("update", small, write("user,item,rating\nann,y,2\ncy,x,3\n"))
    command("update", small, "--items", write("id,name\nz,Zed\n"))
    assert alter("select item_id, name, margin from items") == [
        ("x", None, 8),
        ("y", None, 3),
        ("z", "Zed", 3),
    ]
    assert alter('select "e""mail" from users') == [("ann@shop",), ("bob@shop",), (None,)]
    assert alter("select rating from ratings where channel = 'app'") == [(2,)]
    assert alter("select column_default from duckdb_columns() where column_name = 'margin'") == [("3",)]
    comments = " union all ".join(
        f"select comment from duckdb_{kind}()" for kind in ("tables", "views", "columns")
    )
    assert {("In cents",), ("Ours",), ("See the wiki",), ("Front page",), ("The user.",)} <= {
        *alter(comments)
    }


def test_a_column_of_yours_never_replaces_one_of_the_list(command, small):
    alter("alter table items add rank int default 99; alter table items add item_rank int default 7")
    (listed,) = json.loads(command("recommend", small, "ann", "--format", "json").stdout)
    assert (listed["rank"], listed["item_item_rank"], listed["item_rank"]) == (1, 99, 7)


@pytest.mark.parametrize(
    ("statement", "mentions"),
    [
        ("alter table recommendations add note varchar", "recommendations.note"),
        (
            "create table kept as from predictions; drop view predictions;"
            " alter table kept rename to predictions",
            "Rename",
        ),
        ("create table internal.stated_links as select 1", "Rename"),
    ],
)
def test_what_a_refresh_would_lose_is_refused(run, small, statement, mentions):
    alter(statement)
    assert mentions in run("forget", small, "bob", status=1).stderr
    assert "--force" in run("build", "ratings.csv", "-o", small, status=1).stderr


def test_a_model_that_duckdb_has_copied_in_its_own_format(command, small):
    alter(OWN_OBJECTS)
    with duckdb.connect() as connection:
        connection.execute(
            "attach 'model.duckdb' as old; attach 'copy.duckdb' as new (storage_version 'latest')"
        )
        connection.execute("copy from database old to new")
    command("update", "copy.duckdb", write("cy,x,3\n"))
    assert alter("from busy", "copy.duckdb") == [(3,)]
    assert int.from_bytes(small.with_name("copy.duckdb").read_bytes()[12:20], "little") == 64
