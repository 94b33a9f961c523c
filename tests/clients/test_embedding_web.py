"""examples/web in headless Chromium and Firefox, set up by the commands in docs/embedding.md."""

import lzma
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import duckdb
import pyarrow as pa
import pytest
from browsers import launched
from helpers import ROOT, build, table
from recipes import build_shop, output, rebuild_command, recipe

import duckslope

pytestmark = pytest.mark.clients

MARKUP = "<img src=x onerror=document.title='run'>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The page's folder and its address."""
    root = tmp_path_factory.mktemp("site")
    folder = root / "examples/web"
    shutil.copytree(ROOT / "examples/web", folder, ignore=shutil.ignore_patterns("node_modules"))
    *setup, serve = recipe("Browser", "sh").splitlines()
    with chdir(root):
        build_shop()
        output("bash", "-ec", "\n".join(setup))
    # Port 0 is any free one.
    command = [sys.executable, "-u", *shlex.split(serve)[1:-1], "0"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield folder, re.search(r"http://[^)]+", server.stdout.readline())[0]
        finally:
            server.terminate()


# For what browsers do in their own ways: workers, files, history and failed downloads.
in_firefox_too = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="module")
def browser(request):
    with launched(getattr(request, "param", "chromium")) as browser:
        yield browser


@pytest.fixture
def served(site):
    """The served model, which a test may replace or remove."""
    folder, _ = site
    return Path(shutil.copy(folder.parent.parent / "shop.duckdb", folder / "model.duckdb"))


@pytest.fixture
def blank(browser, site, served):
    """An empty tab. An uncaught error, or a request to anywhere but the site, fails the test."""
    _, address = site
    requests, errors = [], []
    with browser.new_context(base_url=address) as context:
        context.set_default_timeout(60_000)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    # The worker fetches this, so its requests are seen too.
    assert any(url.endswith(".wasm") for url in requests)
    assert [url for url in requests if not url.startswith(address)] == []
    assert errors == []


@pytest.fixture
def page(blank):
    """The page, with the served shop open."""
    visit(blank, "/")
    return blank


@pytest.fixture
def empty(blank, served):
    """The page, with no model served. The shop is in the current folder."""
    shutil.move(served, "shop.duckdb")
    visit(blank, "/")
    return blank


def visit(page, address):
    page.goto(address)
    settle(page)


def reload(page):
    page.reload()
    settle(page)


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def open_file(page, path):
    page.get_by_label("Open a model").set_input_files(path)
    settle(page)


def search(page, text):
    page.get_by_label("Find a user by id").fill(text)
    settle(page)
    return texts(page, "#users button")


def enter(page, text):
    search(page, text)
    page.keyboard.press("Enter")
    settle(page)


def pick_user(page, user):
    enter(page, str(user))
    assert texts(page, "#list-heading") == [f"For user {user}"]


def assert_shows_nobody(page, heading):
    assert texts(page, "#list-heading") == [heading]
    assert texts(page, "#list li, #users [aria-current=true]") == []
    assert not page.is_visible("#why")


def altered(path, name, statement):
    with duckdb.connect(shutil.copy(path, name)) as connection:
        connection.execute(statement)
    return name


def has_reasons(model):
    return bool(model.sql("from duckdb_views() where view_name = 'recommendation_reasons'"))


def caption(model, row, names):
    if row["because_item_id"] is None:
        return "Popular with others" if row["is_fallback"] else "Goes with what they rated"
    return ("Because they liked " if has_reasons(model) else "Goes with ") + names[row["because_item_id"]]


def assert_shows_reasons(page, model, user, row, names):
    assert page.is_visible("#listing") == has_reasons(model)
    if has_reasons(model):
        others = {"popularity": "Its popularity", "trend": "Its recent popularity"}
        assert texts(page, "#reasons th")[:10] == [
            others.get(part["reason"]) or f"They gave {part['rating']:g} to {names[part['because_item_id']]}"
            for part in model.why(user, row["item_id"]).to_pylist()[:10]
        ]
        assert sum(map(float, texts(page, "#reasons td"))) == pytest.approx(row["score"], abs=0.006)
        assert float(page.text_content("#score")) == pytest.approx(row["score"], abs=0.00051)


def assert_shows(page, model, user, place):
    """The page has the user's list and reasons, and explains the item at `place` in it."""
    names = {
        item["item_id"]: item.get("title") or f"Item {item['item_id']}"
        for item in model.sql("from items").to_pylist()
    }
    listed = model.sql("from recommendations where user_id = ? order by rank limit 10", [user]).to_pylist()
    items = model.recommend(user)["item_id"].to_pylist()
    pick_user(page, user)
    assert texts(page, "#list strong") == [names[item] for item in items]
    assert texts(page, "#list .note") == [caption(model, row, names) for row in listed]

    item = items[place]
    page.locator("#list button").nth(place).press("Enter")
    settle(page)
    assert texts(page, "#why-heading") == texts(page, "#list [aria-current=true] strong") == [names[item]]
    assert_shows_reasons(page, model, user, listed[place], names)
    prediction = model.predict(user, item)
    assert float(page.text_content("#prediction")) == pytest.approx(prediction, abs=0.0051)
    shown = dict(zip(texts(page, "#parts th"), map(float, texts(page, "#parts td")), strict=True))
    assert sum(shown.values()) == pytest.approx(prediction, abs=0.006)
    labels = {
        ("baseline", None): "Baseline for this user and item",
        ("clip", None): "Kept on the rating scale",
    }
    labels |= {("item", str(item)): f"Their rating of {name}" for item, name in names.items()}
    parts = {}
    for part in model.explain(user, item).to_pylist():
        label = labels.get((part["source_kind"], part["source_id"]), f"Rating by user {part['source_id']}")
        parts[label] = part["contribution"]
    named = dict(list(shown.items())[:10])
    assert len(named) == min(len(parts), 10)
    assert named == pytest.approx({label: parts[label] for label in named}, abs=0.00051)


@in_firefox_too
def test_the_served_shop_and_its_refresh(page, served):
    with duckslope.open(served) as model:
        assert_shows(page, model, 42, place=2)
        assert search(page, "90") == ["90", *map(str, range(901, 909))]
        page.get_by_role("button", name="903", exact=True).click()
        settle(page)
        assert texts(page, "#list strong") == model.recommend(903)["title"].to_pylist()
    assert search(page, "nobody") == []
    assert texts(page, "#matches") == ["None found."]

    pick_user(page, 1)
    output(*rebuild_command(served))
    reload(page)
    assert texts(page, "#status") == ["model.duckdb: 2 users, 2 items, 3 ratings"]
    assert texts(page, "#list-note") == ["There is nothing left to recommend."]
    assert not page.is_visible("#why")


def test_a_model_of_orders_gives_reasons_and_predicts_no_rating(empty, orders):
    open_file(empty, orders.path)
    pick_user(empty, 42)
    first = orders.recommend(42).to_pylist()[0]
    assert texts(empty, "#list .note")[0] == f"Because they bought {first['because_title']}"
    assert texts(empty, "#reasons th")[0].startswith(f"They bought {first['because_title']} ")
    assert float(empty.text_content("#score")) == pytest.approx(first["score"], abs=0.00051)
    assert not empty.is_visible("#rating")


def test_ids_and_titles_are_only_text(empty):
    users = ["o'brien", "'; drop table users; --", MARKUP, "007", "7", "%", "a&file=b #c+", "Ann", "ann"]
    items = ["it's", 'a "b"', "<b>c</b>", "d", "e"]
    ratings = [
        (user, item, 5 - (u * i) % 3)
        for u, user in enumerate(users)
        for i, item in enumerate(items)
        if (u + i) % 3
    ]
    titles = table(
        *((item, f"{MARKUP} {item}") if item != "e" else (item, None) for item in items),
        columns=("item_id", "title"),
    )
    with build(table(*ratings), items=titles) as model:
        open_file(empty, model.path)
        for user in users:
            assert_shows(empty, model, user, place=0)
            assert search(empty, user)[0] == user
            assert empty.locator("img, b").count() == 0
            assert dict(parse_qsl(urlsplit(empty.evaluate("location.href")).fragment))["user"] == user
    assert MARKUP in empty.text_content("#list")
    assert search(empty, "%") == ["%"]
    enter(empty, "ANN")
    assert_shows_nobody(empty, "No user ANN")


def test_many_users_with_ids_beyond_javascript_numbers(empty):
    first, n_users = 2**62, 100_000
    pairs = [(user, (user + step) % 7) for user in range(n_users) for step in (0, 1)]
    ratings = {
        "user_id": [first + user for user, _ in pairs],
        "item_id": [first + item for _, item in pairs],
        "rating": [1 + (user + item * item) % 5 for user, item in pairs],
    }
    with build(pa.table(ratings), method="slope_one") as model:
        open_file(empty, model.path)
        assert texts(empty, "#users button") == [str(first + user) for user in range(20)]
        assert_shows(empty, model, first + n_users - 1, place=1)


# The filters of a scan: one string, or a list of them.
FILTERS = r'"Filters": (".*"|\[[^]]*\])'

PLANS = """
async ([user, item]) => {
  const { Model } = await import("./model.js");
  const model = await Model.open("shop", await (await fetch("model.duckdb")).arrayBuffer());
  const rows = model.database.rows.bind(model.database);
  const plan = async (sql, ...values) =>
    (await rows(`explain (format json) ${sql}`, ...values))[0].explain_value;
  model.database.rows = async (sql, ...values) => [
    await plan(sql, ...values),
    await plan(sql.replace(/\\$(\\d)/g, (_, n) => values[n - 1])),
  ];
  return [await model.list(user, 10), await model.explain(user, item)];
}
"""


def test_parameters_reach_the_scans_as_literals_do(page):
    for prepared, literal in page.evaluate(PLANS, ["42", "1003"]):
        assert any("user_id=42" in line for line in re.findall(FILTERS, prepared))
        assert re.findall(FILTERS, prepared) == re.findall(FILTERS, literal)


def test_a_file_of_format_1(empty):
    packed = ROOT / "tests/store/format_1/updated.duckdb.xz"
    Path("old.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    open_file(empty, "old.duckdb")
    with duckslope.open("old.duckdb") as model:
        assert_shows(empty, model, 7, place=1)


@pytest.fixture(scope="module")
def other_shop(tmp_path_factory):
    """A model with the users 1, 2 and 420, and other items than the shop's."""
    ratings = table((1, 1, 5), (1, 2, 3), (2, 1, 4), (2, 3, 5), (420, 2, 5), (420, 3, 4))
    path = tmp_path_factory.mktemp("other") / "other.duckdb"
    duckslope.build(ratings, path).close()
    return path


def test_enter_opens_only_the_id_that_was_typed(empty, other_shop):
    open_file(empty, other_shop)
    unknown = {text: f"No user {text}" for text in ["42", "0420", "420.4", "4.2e2", "x"]}
    for text, heading in {**unknown, "": "Pick a user", "  ": "Pick a user"}.items():
        pick_user(empty, 2)
        enter(empty, text)
        assert_shows_nobody(empty, heading)


@in_firefox_too
def test_a_pasted_id_is_trimmed(page):
    for text in [" 42 ", "\t42\N{NO-BREAK SPACE}", "\N{LEFT-TO-RIGHT MARK}42\N{ZERO WIDTH SPACE}"]:
        pick_user(page, 7)
        assert search(page, text) == ["42"]
        enter(page, text)
        assert texts(page, "#list-heading") == ["For user 42"]


@in_firefox_too
def test_the_address_keeps_the_user(blank, other_shop):
    page = blank
    visit(page, "/#user=42")
    assert texts(page, "#list-heading") == ["For user 42"]
    listed = texts(page, "#list strong")
    pick_user(page, 1)
    page.evaluate("history.back()")
    page.get_by_role("heading", name="For user 42").wait_for()
    settle(page)
    assert texts(page, "#list strong") == listed
    page.evaluate("location.hash = 'user=42.4'")
    page.get_by_role("heading", name="No user").wait_for()
    assert_shows_nobody(page, "No user 42.4")

    # The served shop has a user 2 as well, who is somebody else.
    pick_user(page, 2)
    open_file(page, other_shop)
    assert_shows_nobody(page, "Pick a user")
    pick_user(page, 2)
    reload(page)
    assert texts(page, "#status") == ["This address is for other.duckdb. Open that file."]
    assert not page.is_visible("main")
    open_file(page, other_shop)
    assert texts(page, "#list-heading, #list strong") == ["For user 2", "Item 2"]


# A script acts at once, as a quick visitor does on a slow machine.
ACT_ON_A_CHOSEN_FILE = """
document.querySelector("#file").addEventListener("change", () => {
  document.querySelector("#users button[value='2']").click();
  document.querySelector("#list button").click();
  document.querySelector("#find").requestSubmit();
})
"""

PICK_A_USER_THEN_AN_OLD_ITEM = """
document.querySelector("#users button[value='2']").click();
document.querySelector("#list li:last-child button").click();
"""


def test_a_click_on_the_old_model_does_not_reach_the_new_one(page, other_shop):
    pick_user(page, 2)
    page.evaluate(ACT_ON_A_CHOSEN_FILE)
    open_file(page, other_shop)
    assert not page.is_visible("#why")
    assert texts(page, "#status, #error") == ["other.duckdb: 3 users, 3 items, 6 ratings", ""]
    assert_shows_nobody(page, "Pick a user")


def test_a_click_on_the_old_list_is_not_explained_under_the_new_user(page):
    pick_user(page, 2)
    wanted = texts(page, "#list-heading, #why")
    pick_user(page, 42)
    search(page, "")
    page.evaluate(PICK_A_USER_THEN_AN_OLD_ITEM)
    settle(page)
    assert texts(page, "#list-heading, #why") == wanted


FAIL_FOR_USER_42 = """
alter table recommendations rename to lists;
create view recommendations as
select * replace (case when user_id = 42 then error('torn') else is_fallback end as is_fallback) from lists
"""


def test_a_failed_query_does_not_leave_the_last_user(empty):
    open_file(empty, altered("shop.duckdb", "torn.duckdb", FAIL_FOR_USER_42))
    assert texts(empty, "#error") == [""]
    pick_user(empty, 7)
    enter(empty, "42")
    assert_shows_nobody(empty, "")
    assert empty.text_content("#error").startswith("torn.duckdb is damaged")


def assert_refused(page, name, cause):
    """The message is about this file, and the open model is still shown."""
    before = texts(page, "#status, main")
    open_file(page, name)
    assert texts(page, "#status, main") == before
    message = page.get_by_role("alert").text_content()
    assert "model.duckdb" not in message
    assert message.startswith(f"{name} {cause}")


@in_firefox_too
def test_a_bad_file_is_named_in_the_message(page, served):
    pick_user(page, 42)
    Path("notes.duckdb").write_text("Not a database.")
    assert_refused(page, "notes.duckdb", "is not a duckslope model")
    Path("empty.duckdb").touch()
    assert_refused(page, "empty.duckdb", "is not a duckslope model")
    Path("cut.duckdb").write_bytes(served.read_bytes()[:1_000_000])
    assert_refused(page, "cut.duckdb", "is damaged")


def test_another_database_does_not_replace_the_model(page, served):
    pick_user(page, 42)
    assert_refused(page, altered(served, "part.duckdb", "drop table recommendations"), "is damaged")
    assert_refused(page, altered(served, "plain.duckdb", "drop table model_info"), "is not a duckslope model")
    newer = "update model_info set value = value::int + 1 where key = 'format_version'"
    assert_refused(page, altered(served, "newer.duckdb", newer), "has format")
    with duckslope.open(served) as model:
        assert_shows(page, model, 7, place=0)
    assert texts(page, "#error") == [""]


def requests_from_now(page):
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    return urls


def test_a_sqlite_file_asks_for_no_extension(page):
    with closing(sqlite3.connect("lite.db")) as connection:
        connection.execute("create table model_info (key, value)")
    requests = requests_from_now(page)
    open_file(page, "lite.db")
    assert [url for url in requests if "extension" in url] == []
    assert page.text_content("#error").startswith("lite.db is not a duckslope model")


@in_firefox_too
def test_a_view_in_the_file_cannot_fetch_anything(empty, site):
    _, address = site
    # The macro changes last, because creating a view reads its files.
    fetching = f"""
        create macro source() as '{ROOT}/data/items.csv';
        alter table users rename to people;
        create view users as from people where exists (from read_csv(source()));
        create or replace macro source() as '{address}bait.csv'
    """
    requests = requests_from_now(empty)
    open_file(empty, altered("shop.duckdb", "fetching.duckdb", fetching))
    assert [url for url in requests if "bait" in url] == []
    assert re.match("fetching.duckdb is damaged .* Permission Error", empty.text_content("#error"))


def test_typing_does_not_wipe_the_message_of_a_bad_file(page):
    page.evaluate("""
        document.querySelector("#file").addEventListener("change", () => {
          const search = document.querySelector("#search");
          setTimeout(() => search.dispatchEvent(new Event("input")));
        })
    """)
    duckdb.connect("plain.duckdb").close()
    assert_refused(page, "plain.duckdb", "is not a duckslope model")


DIST = "node_modules/@duckdb/duckdb-wasm/dist"


@in_firefox_too
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("duckdb-eh.wasm", None),
        ("duckdb-eh.wasm", "Not wasm."),
        ("duckdb-browser-eh.worker.js", None),
        ("duckdb-browser.mjs", None),
    ],
)
def test_a_failed_start_is_explained(browser, site, served, name, content):
    folder, address = site
    file = folder / DIST / name
    kept = file.rename(file.with_suffix(".kept"))
    try:
        if content:
            file.write_text(content)
        with browser.new_context() as context:
            page = context.new_page()
            visit(page, address)
            assert page.text_content("#error").startswith("DuckDB did not start. Run npm install")
    finally:
        kept.replace(file)


def test_without_a_served_model(blank, served):
    page = blank
    page.route("**/model.duckdb", lambda route: route.fulfill(status=500), times=1)
    visit(page, "/#user=42")
    assert page.text_content("#error").startswith("Could not read model.duckdb")

    shutil.move(served, "shop.duckdb")
    reload(page)
    assert texts(page, "#status, #error") == [
        "Open a model, or put one named model.duckdb beside this page.",
        "",
    ]
    assert not page.is_visible("main")
    open_file(page, "shop.duckdb")
    assert texts(page, "#list-heading") == ["For user 42"]
