"""examples/web in headless Chromium, set up by the commands in docs/embedding.md."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pyarrow as pa
import pytest
from helpers import ROOT, build, rows, table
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


@pytest.fixture(scope="module")
def browser():
    # Imported here, because the default test run collects this file without the extra.
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            # Chromium's sandbox does not start as root.
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-gpu", "--disable-quic"],
        )


@pytest.fixture
def served(site):
    """The served model, which a test may replace or remove."""
    folder, _ = site
    return Path(shutil.copy(folder.parent.parent / "shop.duckdb", folder / "model.duckdb"))


@pytest.fixture
def page(browser, site, served):
    """The loaded page. An uncaught error, or a request to anywhere else, fails the test."""
    _, address = site
    requests, errors = [], []
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        settle(page)
        yield page
    # The worker fetches this, so its requests are seen too.
    assert any(url.endswith(".wasm") for url in requests)
    assert [url for url in requests if not url.startswith(address)] == []
    assert errors == []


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


def pick_user(page, user):
    search(page, str(user))
    page.keyboard.press("Enter")
    settle(page)
    assert texts(page, "#list-heading") == [f"For user {user}"]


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
    assert texts(page, "#list .note") == [
        "Popular with others" if row["is_fallback"] else f"Because they liked {names[row['because_item_id']]}"
        for row in listed
    ]

    item = items[place]
    page.locator("#list button").nth(place).press("Enter")
    settle(page)
    assert texts(page, "#why-heading") == texts(page, "#list [aria-current=true] strong") == [names[item]]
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


def test_the_served_shop_and_its_refresh(page, served):
    with duckslope.open(served) as model:
        assert_shows(page, model, 42, place=2)
        assert search(page, "90") == ["90", *map(str, range(901, 909))]
        page.get_by_role("button", name="903", exact=True).click()
        settle(page)
        assert texts(page, "#list strong") == model.recommend(903)["title"].to_pylist()
    assert search(page, "nobody") == []
    assert texts(page, "#matches") == ["None found."]

    output(*rebuild_command(served))
    page.reload()
    settle(page)
    assert texts(page, "#status") == ["model.duckdb: 2 users, 2 items, 3 ratings"]
    assert texts(page, "#list-note") == ["There is nothing left to recommend."]
    assert not page.is_visible("#why")


def test_ids_and_titles_are_only_text(page):
    users = ["o'brien", "'; drop table users; --", MARKUP, "007", "7", "%"]
    items = ["it's", 'a "b"', "<b>c</b>", "d", "e"]
    ratings = [
        (user, item, 5 - (u * i) % 3)
        for u, user in enumerate(users)
        for i, item in enumerate(items)
        if (u + i) % 3
    ]
    titles = table(*((item, f"{MARKUP} {item}") for item in items[:-1]), columns=("item_id", "title"))
    with build(table(*ratings), items=titles) as model:
        open_file(page, model.path)
        for user in users:
            assert_shows(page, model, user, place=0)
            assert search(page, user) == [user]
            assert page.locator("img, b").count() == 0
    assert MARKUP in page.text_content("#list")


def test_many_users_with_ids_beyond_javascript_numbers(page):
    first, n_users = 2**62, 100_000
    pairs = [(user, (user + step) % 7) for user in range(n_users) for step in (0, 1)]
    ratings = {
        "user_id": [first + user for user, _ in pairs],
        "item_id": [first + item for _, item in pairs],
        "rating": [1 + (user + item * item) % 5 for user, item in pairs],
    }
    with build(pa.table(ratings), method="slope_one") as model:
        open_file(page, model.path)
        assert texts(page, "#users button") == [str(first + user) for user in range(20)]
        assert_shows(page, model, first + n_users - 1, place=1)


# The filters of a scan: one string, or a list of them.
FILTERS = r'"Filters": (".*"|\[[^]]*\])'

PLANS = """
async ([user, item]) => {
  const { Model } = await import("./model.js");
  const model = await Model.open(await (await fetch("model.duckdb")).arrayBuffer());
  const rows = model.rows.bind(model);
  const plan = async (sql, ...values) =>
    (await rows(`explain (format json) ${sql}`, ...values))[0].explain_value;
  model.rows = async (sql, ...values) => [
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


def test_without_a_served_model_and_with_a_bad_file(page, served):
    served.rename("shop.duckdb")
    page.reload()
    settle(page)
    assert page.text_content("#status").startswith("Open a model")
    assert not page.is_visible("main")

    open_file(page, "shop.duckdb")
    Path("notes.duckdb").write_text("Not a database.")
    open_file(page, "notes.duckdb")
    assert page.get_by_role("alert").text_content().startswith("Could not open notes.duckdb")
    with duckslope.open("shop.duckdb") as model:
        assert_shows(page, model, rows(model, "select max(user_id) from users")[0][0], place=0)
    assert texts(page, "#error") == [""]
