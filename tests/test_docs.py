"""The docs against the product. Run as a script, this writes docs/relations.md."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from helpers import COMMAND, ITEMS, ORDERS, ROOT, SAMPLE, SMALL, write
from recipes import output

from duckslope.cli.commands import main
from duckslope.graph.templates import methods, model_relations

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = ("tutorial", "querying", "events", "catalog", "evaluation", "refreshing", "fraud")
WITH_COMMAND = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture
def full_shop(shared_model):
    """The model that the tutorial builds."""
    return shared_model("full", SAMPLE, events=ORDERS, items=ITEMS, available="in_stock")


def relations_page():
    lines = [
        "# Relations",
        "",
        "The public tables and views of a model, from the headers of their templates.",
        "Each [method](methods.md#predictions) also has a view `predictions_<method>`, with the columns "
        "of `predictions`.",
    ]
    for name, template in sorted(model_relations().items()):
        if template.schema == "main" and template.method is None:
            key = f" Key: {', '.join(f'`{column}`' for column in template.key)}." if template.key else ""
            lines += ["", f"## {name}", "", template.summary, "", f"A {template.materialized}.{key}", ""]
            lines += ["| Column | Meaning |", "|---|---|"]
            lines += [f"| `{column}` | {text} |" for column, text in template.columns.items()]
    return "\n".join(lines) + "\n"


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_relations_page_is_current():
    assert text_of("docs/relations.md") == relations_page()


def test_every_command_and_method_is_documented():
    everything = "".join(map(text_of, PAGES))
    assert [name for name in main.commands if f"duckslope {name} " not in everything] == []
    assert [name for name in methods() if f"| `{name}`" not in text_of("docs/methods.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(linked))
            assert anchor in [re.sub("[?,.:]", "", heading.lower()).replace(" ", "-") for heading in headings]


def assert_prints(session):
    """Runs each command of a console block. The lines shown must come in that order; ... stands for any."""

    def plain(text):
        return [" ".join(re.sub(r"in [\d.]+ s", "in N s", line).split()) for line in text.splitlines()]

    for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session):
        printed = output("bash", "-ec", f"exec 2>&1; {command}", env=os.environ | {"PATH": WITH_COMMAND})
        remaining = iter(plain(printed))
        assert [line for line in plain(shown) if line != "..." and line not in remaining] == [], printed


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", *(ROOT / f"docs/{name}.md" for name in WITH_EXAMPLES)],
    ids=lambda page: page.name,
)
def test_the_examples_run(run, full_shop, page):
    shutil.copytree(ROOT / "data", "data")
    if page.stem != "tutorial":
        shutil.copy(full_shop, "shop.duckdb")
    examples = re.findall(r"(?s)```(\w+)(?: title=(\S+))?\n(.*?)```", text_of(page))
    assert examples
    for language, name, code in examples:
        if name:
            write(code, name)
        elif language == "console":
            assert_prints(code)
        elif language == "python":
            exec(code, {})
        elif language == "sql":
            with duckdb.connect("shop.duckdb", read_only=True) as connection:
                assert connection.execute(code).fetchall(), code
        elif language == "sh":
            for command in re.findall(r"(?m)^duckslope (.*)", code):
                assert run(*shlex.split(command)).output, command


def test_the_method_in_the_development_guide_works():
    for folder in ("sql", "duckslope"):
        shutil.copytree(ROOT / folder, folder)
    (template,) = re.findall(r"(?s)```jinja\n(.*?)```", text_of("docs/development.md"))
    write(template, "sql/methods/related_mean.sql")
    code = (
        "import duckslope; print(duckslope.build('ratings.csv', method='related_mean').predict('ann', 'z'))"
    )
    write(SMALL)
    # The copy in the current folder is the one that is imported.
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "5.0"


if __name__ == "__main__":
    (ROOT / "docs/relations.md").write_text(relations_page(), encoding="utf-8")
