import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys

import click
import pytest
from helpers import SAMPLE, build, table

from duckslope.cli.commands import main
from duckslope.cli.help import grouped


def test_build_ends_with_a_summary_and_a_query_that_works(run):
    result = run("build", SAMPLE)
    *_, summary, fraud, suggestion = result.stderr.splitlines()
    assert result.stdout == ""
    assert "fake reviewers: 8" in fraud
    assert "Built ratings.duckdb" in summary
    assert "408 users, 144 items, scale 1 to 5" in summary
    arguments = shlex.split(suggestion.removeprefix("Try: duckslope "))
    assert len(json.loads(run(*arguments, "--format", "json").stdout)) == 10


def test_the_formats_agree(run, shop):
    arguments = ["predict", shop.path, 42, 1003]
    (as_json,) = json.loads(run(*arguments, "--format", "json").stdout)
    (as_csv,) = csv.DictReader(io.StringIO(run(*arguments, "--format", "csv").stdout))
    header, _, as_table = run(*arguments).stdout.splitlines()
    assert list(as_json) == list(as_csv) == header.split()
    assert as_json["user_id"] == 42
    assert as_json["prediction"] == pytest.approx(shop.predict(42, 1003)) == float(as_csv["prediction"])
    assert as_table.split()[2] == f"{as_json['prediction']:.4f}"


def test_an_unknown_user_is_noticed_on_standard_error(run, shop):
    result = run("predict", shop.path, "nobody", 1003, "--format", "json")
    assert json.loads(result.stdout)[0]["is_fallback"]
    assert "Unknown user 'nobody'" in result.stderr


def test_info_and_evaluate(run, shop):
    info = {row["key"]: row["value"] for row in json.loads(run("info", shop.path, "--format", "json").stdout)}
    assert (info["method"], info["n_users"], info["sources"]) == (
        "fused_weighted",
        "408",
        '["ratings.parquet"]',
    )
    board = json.loads(
        run("evaluate", SAMPLE, "--method", "baseline", "--folds", 2, "--format", "json").stdout
    )
    assert [(row["method"], row["n_test"]) for row in board] == [("baseline", int(info["n_ratings"]))]


def test_text_stays_text(run):
    ids = ["=1+1", "@a", "-5", "007", "a\x1b[2J"]
    query = "select user_id from users order by user_id"
    path = build(table(*[(user, 1, 3) for user in ids])).path
    assert run("sql", path, query, "--format", "csv").stdout.split()[1:] == [
        "-5",
        "007",
        "'=1+1",
        "'@a",
        "a\x1b[2J",
    ]
    assert run("sql", path, query).stdout.split()[2:] == ["-5", "007", "=1+1", "@a", "a\\x1b[2J"]
    assert [
        row["user_id"] for row in json.loads(run("sql", path, query, "--format", "json").stdout)
    ] == sorted(ids)


def test_json_is_valid_for_any_value(run, shop):
    query = "select 'nan'::double as a, 1.5 as b, sum(2) as c, date '2021-02-03' as d, [0.5] as e"
    assert json.loads(run("sql", shop.path, query, "--format", "json").stdout) == [
        {"a": None, "b": 1.5, "c": 2, "d": "2021-02-03", "e": [0.5]}
    ]
    assert json.loads(run("sql", shop.path, "from users limit 0", "--format", "json").stdout) == []


@pytest.mark.parametrize(
    ("arguments", "status", "mentions"),
    [
        (["predict", "MODEL", "42"], 2, "USER and ITEM"),
        (["predict", "MODEL", "42", "1003", "--method", "svd"], 2, "slope_one"),
        (["predict", "absent.duckdb", "42", "1003"], 1, "no model"),
        (["sql", "MODEL", "select nonsense"], 1, "nonsense"),
        (["sql", "MODEL", "create table t as select 1"], 1, "read-only"),
        (["build", SAMPLE, "--min-trust", "80"], 2, "from 0 to 1"),
        (["build", SAMPLE, "--memory-limit", "1MB"], 1, "--memory-limit"),
        (["evaluate", SAMPLE, "--folds", "1"], 2, "--folds"),
        (["evaluate", SAMPLE, "--folds", "2", "--test", SAMPLE], 2, "--test"),
        (["render", "nothing"], 2, "trusted_ratings"),
    ],
)
def test_mistakes(run, shop, arguments, status, mentions):
    result = run(*[shop.path if argument == "MODEL" else argument for argument in arguments], status=status)
    assert mentions in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize("command", main.commands)
def test_every_help_text_has_an_example(run, command):
    assert f"Example: duckslope {command}" in run(command, "--help").stdout


@pytest.mark.parametrize("command", main.commands)
def test_help_shows_each_option_once(run, command):
    shown = re.findall(r"(?m)^  (-[-\w]+)", run(command, "--help").stdout)
    declared = [
        option.opts[0] for option in main.commands[command].params if isinstance(option, click.Option)
    ]
    assert sorted(shown) == sorted([*declared, "-h"])


def test_help_starts_with_the_main_options_and_ends_with_those_in_no_group(run):
    first = run("build", "--help").stdout.split("Main options:")[1].split("\n\n")[0]
    assert re.findall(r"(?m)^  (-[-\w]+)", first) == ["--events", "--items", "-o", "--method"]
    options = [click.Option([name]) for name in ("--novel", "--threads", "--items")]
    assert list(grouped(options).values()) == [[option] for option in reversed(options)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-m", "duckslope", "build", SAMPLE]
    with subprocess.Popen(command, stderr=terminal):
        shown = b""
        while b"Try:" not in shown and b"Error" not in shown:
            shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"%|" in shown
    assert "%|" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_output_is_utf_8_in_any_locale():
    path = build(table(("zoë", 1, 3))).path
    command = [sys.executable, "-m", "duckslope", "sql", path, "select user_id from users", "--format", "csv"]
    printed = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert printed.stdout.decode().split() == ["user_id", "zoë"]
