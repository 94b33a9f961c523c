"""Whatever a model file holds, no command reaches a file that the user did not name."""

import json
from pathlib import Path

import pytest
from helpers import alter, rows, write

import duckslope

SECRET = "the till's code"
READ = "(select content from read_text('secret.txt'))"
COMMANDS = [["info"], ["recommend", "ann"], ["export", "lists", "--personal", "--format=csv"], ["update"]]


@pytest.fixture(autouse=True)
def secret(in_scratch_folder):
    write(SECRET, "secret.txt")


def swap(name, select):
    alter(f"create table kept as from {name}; drop table {name}; create view {name} as {select}")


def assert_nothing_leaked(*results):
    assert not any(SECRET in result.stdout + result.stderr for result in results)
    assert [path.name for path in Path().rglob("*.*") if SECRET.encode() in path.read_bytes()] == [
        "secret.txt"
    ]


@pytest.mark.parametrize(
    ("name", "select", "commands"),
    [
        ("model_info", f"from kept union all select 'note', {READ}", COMMANDS),
        ("items", f"select * replace ({READ} as title) from kept", COMMANDS[1:]),
        (
            "recommendations",
            f"select * replace ({READ} as because_item_id, {READ} as user_id) from kept",
            COMMANDS[1:3],
        ),
        (
            "ratings",
            f"select * replace ({READ} as user_id) from kept limit 1",
            [["update"], ["forget", "ann"]],
        ),
    ],
    ids=["model_info", "items", "recommendations", "ratings"],
)
def test_a_view_in_place_of_a_table_reads_no_file(command, small, name, select, commands):
    swap(name, select)
    assert_nothing_leaked(*(command(verb, small, *rest, status=1) for verb, *rest in commands))


def test_your_query_reads_the_files_that_it_names_and_no_others(command, small):
    alter(f"create view mine as select {READ} as text; create macro peek() as {READ}")
    pairs = write("user_id,item_id\nann,x\n", "it's.csv")
    queries = ["from mine", "select peek()", "from mine, 'it''s.csv'"]
    refusals = [command("sql", small, query, status=1) for query in queries]
    assert all("only the files that you name" in refusal.stderr for refusal in refusals)
    assert_nothing_leaked(*refusals, command("update", small))
    assert alter("from mine") == [(SECRET,)]
    with duckslope.open(small) as model:
        model.sql("set variable visitor = map {'x': 5, 'it''s, odd': 1}")
        query = "select count(*) from read_csv(?) join visitor_predictions using (item_id) where is_rated"
        assert model.sql(query, [pairs]).to_pylist() == [{"count_star()": 1}]
        model.sql("copy users to 'users.parquet'")
        assert rows(model, "select count(*) from 'use*.parquet'") == [(2,)]


def test_a_macro_in_place_of_a_function_reads_no_file(run, small):
    alter(f"create macro printf(form, x) as {READ}")
    assert_nothing_leaked(run("update", small, status=1))


def test_a_view_cannot_start_a_log(command, small):
    logging = "enable_logging(storage = 'file', storage_path = 'logs')"
    swap("model_info", f"select kept.* from kept left join {logging} on true")
    assert "would make DuckDB write a log" in command("info", small, status=1).stderr
    assert not Path("logs").exists()


@pytest.mark.parametrize(
    "statement",
    [
        "update internal.relations set name = name || $text where name = 'users'",
        "update internal.relations set schema_name = $text where name = 'popularity'",
        "update model_info set value = $text where key in ('title_column', 'network', 'blend_weights')",
        "update model_info set value = $text where key = 'shrinkage'",
        "create or replace table internal.overall as select * replace ($text as low) from internal.overall",
    ],
)
def test_text_in_a_model_is_never_run(small, statement):
    text = "\"'); copy (select 1) to 'secret.txt'; --"
    alter("create table mine as select 1")
    alter(statement, parameters={"text": text})
    for job in (lambda model: model.predict("ann", "z"), lambda model: model.update(write("cy,x,3\n"))):
        try:
            with duckslope.open(small) as model:
                job(model)
        except duckslope.DuckslopeError as error:
            assert "Parser Error" not in str(error)
    assert Path("secret.txt").read_text() == SECRET


def test_the_kind_in_a_manifest_of_format_1_is_never_run(command, format_1):
    format_1("updated")
    alter(
        "update _relations set kind = 'table if exists x; copy (select 1) to ''secret.txt''; drop ' || kind"
    )
    command("update", "model.duckdb")
    assert Path("secret.txt").read_text() == SECRET
    assert json.loads(command("info", "model.duckdb", "--format=json").stdout)[0]["value"] == "2"
