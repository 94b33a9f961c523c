"""The recipes of docs/embedding.md, against what duckslope itself answers."""

import json
import os
import shlex
import shutil
import sys
from ast import literal_eval
from contextlib import chdir
from pathlib import Path

import duckdb
import pytest
from helpers import rows
from recipes import PYTHONS, build_shop, install, output, rebuild_command, recipe, recipes

import duckslope


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("embedding")):
        return build_shop().absolute()


@pytest.fixture
def model(built):
    """shop.duckdb in the current folder. It is held open, so a recipe that asks to write it fails."""
    with duckslope.open(shutil.copy(built, "shop.duckdb")) as model:
        yield model


def columns(table, *names):
    return [tuple(row.values()) for row in table.select(names).to_pylist()]


def last_line(text):
    return text.splitlines()[-1]


@pytest.mark.parametrize("python", PYTHONS)
def test_python(model, python):
    printed = output(python, "-c", recipe("Python", "python"))
    assert literal_eval(printed) == columns(model.recommend(42, n=5), "item_id", "title")


def test_beside_your_own_tables(model):
    with duckdb.connect("own.duckdb") as own:
        own.execute("create table items as select range as item_id from range(1001, 1200, 3)")
        found = own.execute(recipe("Beside your own tables", "sql")).fetchall()
    assert found == columns(model.recommend(42, n=5, where="item_id % 3 = 1001 % 3"), "item_id", "score")


def test_which_temporary_tables_stand_in_for_the_models(model):
    listed = "select distinct table_name from information_schema.tables where table_catalog = 'shop'"
    views = "select view_name from duckdb_views() where database_name = 'shop' and schema_name = 'main'"
    with duckdb.connect().execute("attach 'shop.duckdb' as shop (read_only)") as own:
        for (name,) in own.execute(listed).fetchall():
            if name != "blend_weights":
                own.execute(f"create temporary table {name} (mine integer)")
        # A view that read one of these would miss its columns.
        for (view,) in own.execute(views).fetchall():
            assert "mine" not in own.sql(f"from shop.{view}").columns
        own.execute("create temporary table blend_weights (mine integer)")
        with pytest.raises(duckdb.BinderException):
            own.sql("from shop.predictions_blend")


REFRESH = """
import subprocess, sys
count = lambda connection, table="ratings": connection.execute(f"select count(*) from {table}").fetchone()[0]
connect = lambda: duckdb.connect("shop.duckdb", read_only=True)
attach = "attach 'shop.duckdb' as model (read_only)"

direct, old, host = connect(), open_model(), duckdb.connect().execute(attach)
subprocess.run(sys.argv[1:], check=True)
second, new = connect(), open_model()
seen = {"old recipe": count(old), "new recipe": count(new, "trusted_ratings"), "second": count(second)}
seen["cursor"] = count(new.cursor().execute("use model"))
seen["attached"] = count(host, "model.ratings")
seen["attached again"] = count(host.execute("detach model").execute(attach), "model.ratings")
direct.close()
with connect() as third:
    seen["one closed"] = count(third)
second.close()
seen["all closed"] = count(connect())
print(seen)
"""


@pytest.mark.parametrize("python", PYTHONS)
def test_refreshing(model, python):
    before = model.sql("from ratings").num_rows
    printed = output(python, "-c", recipe("Refreshing", "python") + REFRESH, *rebuild_command())
    assert literal_eval(last_line(printed)) == {
        **dict.fromkeys(["old recipe", "second", "attached", "one closed"], before),
        **dict.fromkeys(["new recipe", "cursor", "attached again", "all closed"], 3),
    }


WRITER = """
import subprocess, sys, duckdb
with duckdb.connect("shop.duckdb"):
    print(subprocess.run(sys.argv[1:], capture_output=True, text=True).stderr)
"""


def test_a_client_that_can_write_blocks_a_refresh(built):
    shutil.copy(built, "shop.duckdb")
    assert "is open for writing elsewhere" in output(sys.executable, "-c", WRITER, *rebuild_command())


NODE_REFRESH = """
import { execFileSync } from "node:child_process";
execFileSync(process.argv[2], process.argv.slice(3));
const fresh = await DuckDBInstance.create("shop.duckdb", { access_mode: "READ_ONLY" });
const count = async (from) => (await from.runAndReadAll("from ratings")).getRows().length;
console.log(JSON.stringify([await count(connection), await count(await fresh.connect())]));
console.log(JSON.stringify(typeof result.getRowObjects()[0].item_id));
"""


@pytest.mark.clients
def test_node(model):
    wanted, before = columns(model.recommend(42, n=5), "item_id", "score"), model.sql("from ratings").num_rows
    # Without this, npm would install into any project above this folder.
    Path("package.json").write_text("{}")
    output(*shlex.split(recipe("Node", "sh")))
    Path("recipe.mjs").write_text(recipe("Node", "js") + NODE_REFRESH)
    found, counts, id_type = map(json.loads, output("node", "recipe.mjs", *rebuild_command()).splitlines())
    assert found == [{"item_id": str(item), "score": score} for item, score in wanted]
    assert (counts, id_type) == ([before, 3], "bigint")


REFLECT = """
import json, subprocess, sys
inspector = sa.inspect(engine)
def describe(names):
    return {
        name: [
            inspector.get_table_comment(name, schema="main")["text"],
            [[column["name"], column["comment"]] for column in inspector.get_columns(name, schema="main")],
        ]
        for name in names
    }
def count():
    with engine.connect() as connection:
        return connection.scalar(sa.text("select count(*) from ratings"))
seen = {"tables": describe(inspector.get_table_names(schema="main"))}
seen["views"] = describe(inspector.get_view_names(schema="main"))
seen["types"] = {column.name: column.type.python_type.__name__ for column in predictions.columns}
subprocess.run(sys.argv[1:], check=True)
seen["counts"] = [count()]
engine.dispose()
seen["counts"].append(count())
print(json.dumps(seen))
"""


def described(model, kind):
    query = f"""
        select relations.{kind}_name, relations.comment,
            list([column_name, columns.comment] order by column_index)
        from duckdb_{kind}s() as relations
        join duckdb_columns() as columns on columns.table_oid = relations.{kind}_oid
        where relations.database_name = current_database() and relations.schema_name = 'main'
            and not relations.internal
        group by all
    """
    return {name: description for name, *description in rows(model, query)}


@pytest.mark.clients
def test_sqlalchemy(model):
    heading = "SQLAlchemy"
    prediction, before = model.predict(42, 1003), model.sql("from ratings").num_rows
    tables, views = described(model, "table"), described(model, "view")
    code = recipe(heading, "python") + REFLECT
    printed = output(install(heading) / "python", "-c", code, *rebuild_command())
    found, seen = map(json.loads, printed.splitlines())
    assert found == pytest.approx(prediction)
    assert (seen["tables"], seen["views"]) == (tables, views)
    assert {"user_id": "int", "prediction": "float", "is_rated": "bool"}.items() <= seen["types"].items()
    assert seen["counts"] == [before, 3]


@pytest.mark.clients
def test_dbt(model):
    Path("models").mkdir()
    Path("dbt_project.yml").write_text("name: warehouse\nprofile: warehouse\n")
    for code in recipes("dbt", "(?:yaml|sql)"):
        # The first line is a comment with the file's name.
        Path(code.split()[1]).write_text(code)
    dbt = [install("dbt", PYTHONS[-1]) / "dbt", "--no-send-anonymous-usage-stats", "--no-version-check"]
    output(*dbt, "run", "--profiles-dir", ".", env=os.environ | {"DO_NOT_TRACK": "1"})
    with duckdb.connect("warehouse.duckdb", read_only=True) as warehouse:
        picks = {user: pick for user, *pick in warehouse.execute("from top_picks").fetchall()}
    assert sorted(picks) == [user for (user,) in rows(model, "select user_id from users order by all")]
    for user in (7, 42, 901):
        assert [tuple(picks[user])] == columns(model.recommend(user, n=1), "item_id", "title")
