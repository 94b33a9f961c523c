"""The Superset recipe of docs/embedding.md, followed in Chromium on MovieLens 1M.

DUCKSLOPE_SUPERSET may name the bin folder of an environment in which the recipe's pip command has run.
Otherwise one is made from the last of DUCKSLOPE_OTHER_PYTHONS, since Superset needs an older Python.
"""

import os
import re
import shutil
import signal
import socket
import subprocess
import time
from collections import Counter
from contextlib import chdir, suppress
from pathlib import Path
from urllib.parse import urlencode

import pytest
from browsers import launched
from helpers import rows
from recipes import PYTHONS, install, output, rebuild_command, recipe, recipes

import duckslope

pytestmark = pytest.mark.superset

PASSWORD = "only for this test"
# Far more than a preview takes, and far less than computing a live view for every user.
PREVIEW_SECONDS = 10


@pytest.fixture(scope="module")
def model(real_data, tmp_path_factory):
    path, data = tmp_path_factory.mktemp("movies") / "shop.duckdb", real_data / "ml-1m"
    with duckslope.build(data / "ratings.parquet", path, items=data / "movies.dat") as model:
        yield model


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def address(model, tmp_path_factory):
    """Of a new Superset, which the recipe's commands have started."""
    home, port = tmp_path_factory.mktemp("superset"), free_port()
    with chdir(home):
        programs = os.environ.get("DUCKSLOPE_SUPERSET") or install("Superset", PYTHONS[-1])
    _, commands = recipes("Superset", "sh")
    commands = commands.replace("8088", str(port)).replace(
        "create-admin", f"create-admin --password '{PASSWORD}'"
    )
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "SUPERSET_HOME": str(home),
    }
    log = home / "superset.log"
    with (
        log.open("w") as written,
        subprocess.Popen(
            ["bash", "-ec", commands],
            cwd=home,
            env=environment,
            stdout=written,
            stderr=written,
            start_new_session=True,
        ) as server,
    ):
        try:
            deadline = time.monotonic() + 600
            while "Running on" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}"
        finally:
            # A query that hangs would outlast a polite signal.
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def signed_in(address, model):
    """A browser whose user has connected the model."""
    with launched("chromium") as browser:
        # Tall, because the tree draws only the relations that are in view.
        context = browser.new_context(base_url=address, viewport={"width": 1500, "height": 1600})
        context.set_default_timeout(30_000)
        with context.new_page() as page:
            page.goto("/login/")
            page.fill("#username", "admin")
            page.fill("#password", PASSWORD)
            page.keyboard.press("Enter")
            page.wait_for_url("**/welcome/")
            connect(page, recipe("Superset", "text").strip().replace("/path/to", str(model.path.parent)))
        yield context


def connect(page, uri):
    page.goto("/databaseview/list/")
    page.get_by_role("button", name="Database").last.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox").fill("DuckDB")
    page.keyboard.press("Enter")
    dialog.get_by_role("button", name="SQLAlchemy URI").click()
    dialog.get_by_placeholder("dialect+driver").fill(uri)
    with page.expect_response("**/test_connection/") as tested:
        dialog.get_by_role("button", name="Test connection").click()
    assert tested.value.ok, tested.value.text()
    with page.expect_response("**/api/v1/database/") as saved:
        dialog.get_by_role("button", name="Connect", exact=True).click()
    assert saved.value.ok, saved.value.text()


@pytest.fixture
def page(signed_in):
    with signed_in.new_page() as page:
        yield page


def open_sql_lab(page, sql):
    # A relation cannot be pinned until Superset has saved the new tab.
    with page.expect_response("**/tabstateview/*/activate"):
        page.goto("/sqllab/?" + urlencode({"dbid": 1, "schema": "shop.main", "sql": sql}))


def answer_to(page, button):
    with page.expect_response("**/sqllab/execute/") as executed:
        button.click()
    return executed.value.json()


def run_in_sql_lab(page, sql):
    open_sql_lab(page, sql)
    return answer_to(page, page.get_by_role("button", name="Run"))


def preview(page, name):
    relation = page.get_by_role("treeitem").filter(has=page.get_by_text(name, exact=True))
    relation.hover()
    relation.get_by_role("button", name="pushpin").click()
    panel = page.get_by_role("tabpanel", name=re.compile(rf"shop\.main\.{name}$"))
    answer = answer_to(page, panel.get_by_role("tab", name="Data preview"))
    assert answer.get("status") == "success", (name, answer)
    if answer["data"]:
        panel.get_by_text(re.compile(rf"^{len(answer['data'])} rows?$")).wait_for()
    page.get_by_role("tab", name="remove").last.click()
    return answer


RELATIONS = """
select table_name, list(column_name order by column_index)
from duckdb_columns()
where database_name = current_database() and schema_name = 'main' and not internal
group by all order by all
"""


def test_every_relation_has_a_quick_preview(page, model):
    relations = dict(rows(model, RELATIONS))
    assert {"predictions", "explanations", "item_deviations", "visitor_scores", "recommendations"} <= set(
        relations
    )
    open_sql_lab(page, "select 1")
    page.get_by_role("treeitem", name="shop.main").click()
    for name, columns in relations.items():
        answer = preview(page, name)
        seconds = (answer["query"]["endDttm"] - answer["query"]["startDttm"]) / 1000
        print(f"{name}: {len(answer['data'])} rows in {seconds:.2f} s")
        assert seconds < PREVIEW_SECONDS, name
        assert bool(answer["data"]) == (name != "skipped_rows"), name
        if answer["data"]:
            assert [column["name"] for column in answer["columns"]] == columns


def choose(page, control, tab, option):
    page.get_by_text(control).click()
    editor = page.get_by_role("tooltip").filter(has=page.get_by_role("button", name="Save"))
    editor.get_by_role("tab", name=tab).click()
    editor.get_by_role("combobox").fill(option)
    page.keyboard.press("Enter")
    editor.get_by_role("button", name="Save").click()
    editor.wait_for(state="hidden")


def test_a_chart_of_the_lists_by_genre(page, model):
    listed = rows(model, "select genres from recommendations join items using (item_id)")
    wanted = Counter(genre for (text,) in listed for genre in text.split("|"))

    assert (
        run_in_sql_lab(page, recipe("Superset", "sql").replace("category", "genres"))["status"] == "success"
    )
    page.get_by_role("button", name="Save dataset").click()
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Save & Explore").click()
    with opened.value as chart:
        chart.get_by_text("1k rows").first.wait_for()
        chart.get_by_role("button", name="Pie Chart").click()
        choose(chart, "Drop columns here or click", "Simple", "genre")
        choose(chart, "Drop a column/metric here or click", "Saved", "count")
        with chart.expect_response("**/api/v1/chart/data*") as drawn:
            chart.get_by_role("button", name="Update chart").click()
        chart.locator(".chart-container canvas").wait_for()
        (result,) = drawn.value.json()["result"]
    assert {row["genre"]: row["count"] for row in result["data"]} == wanted


def test_sql_lab_reaches_no_other_file(page):
    Path("other.csv").write_text("secret\n1\n")
    answer = run_in_sql_lab(page, f"select * from read_csv('{Path('other.csv').absolute()}')")
    assert "Permission Error" in answer["errors"][0]["message"]


def test_the_next_query_sees_a_rebuilt_model(page, model):
    count = "select count(*) as n from ratings"
    assert run_in_sql_lab(page, count)["data"] == model.sql(count).to_pylist()
    kept = shutil.copy(model.path, "kept.duckdb")
    try:
        output(*rebuild_command(model.path))
        assert answer_to(page, page.get_by_role("button", name="Run"))["data"] == [{"n": 3}]
    finally:
        shutil.move(kept, model.path)
