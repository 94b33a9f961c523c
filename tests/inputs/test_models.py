"""What reading leaves in a model, and what a model's options do to later files."""

import gzip
from pathlib import Path

import pyarrow as pa
import pytest
from click.testing import CliRunner
from helpers import INPUTS, SMALL, alter, build, rows, write

import duckslope
from duckslope.cli.commands import main


def holds(*words):
    return any(word.encode() in Path("model.duckdb").read_bytes() for word in words)


def test_names_reviews_and_queries_stay_out_of_the_model():
    content = "user,item,rating,name,review\na,x,4,Zebedee,Quixotic\n"
    content += "b,x,Quixotic,Zebedee,\nZebedee,Quixotic,a,b,c,d\n"
    query = "select 'c' as user, 'x' as item, 2 as rating where 'hunter2' <> ''"
    with build(write(content), query=query, skip_bad_rows=True) as model:
        assert rows(model, "select user_id from ratings") == [("a",), ("c",)]
        assert rows(model, "select file, line, reason from skipped_rows") == [
            ("ratings.csv", 3, "the rating is not a finite number"),
            ("ratings.csv", 4, "the row has 6 fields, not 5"),
        ]
    assert not holds("Zebedee", "Quixotic", "hunter2")


def test_an_update_keeps_the_placeholders_but_not_the_encoding_and_forget_leaves_no_trace(run):
    write((SMALL + "Иван,x,2\nplaceholder,x,1\n").encode("cp1251"))
    run("build", "ratings.csv", "-o", "model.duckdb", "--encoding", "cp1251", "--anonymous", "placeholder")
    run("update", "model.duckdb", write("Иван,y,3\nplaceholder,y,1\n", "new.csv"), "--anonymous", "guest")
    assert alter("select user_id, n_ratings from users") == [("ann", 2), ("bob", 2), ("Иван", 2)]
    run("forget", "model.duckdb", "placeholder")
    assert alter("select value from model_info where key = 'input_options'")[0][0].count("placeholder") == 0
    assert not holds("placeholder")


def test_standard_input_and_a_query_in_each_command(run):
    result = CliRunner().invoke(
        main, ["build", "-", "-o", "model.duckdb"], input=gzip.compress(SMALL.encode())
    )
    assert "standard input: user_id from 'user'" in result.stderr
    run("update", "model.duckdb", "--query", "select 'cy' as user, 'x' as item, 2 as rating")
    assert alter("select count(*) from ratings") == [(5,)]
    query = f"from '{INPUTS / 'clean.csv'}' where 'hunter2' <> ''"
    advice = run("evaluate", "--query", query, "--method", "baseline", "--anonymous", "a b").stderr
    assert advice.endswith("--anonymous 'a b' --query ...\n")
    assert "-o shop.duckdb" in run("build", "-", status=2).stderr
    assert "nothing to read" in run("build", status=2).stderr


def test_ratings_and_items_in_one_duckdb_file():
    alter(
        """create table reviews as select 'a' as user, 1 as item, 5 as rating;
        create table stock as select 1 as id, 'Mug' as title""",
        "shop.db",
    )
    with pytest.raises(duckslope.DuckslopeError, match="--items-table one of: reviews, stock"):
        build("shop.db", table="reviews", items="shop.db")
    with build("shop.db", table="reviews", items="shop.db", items_table="stock") as model:
        assert rows(model, "select item_id, title from items") == [(1, "Mug")]


def test_the_other_inputs_use_the_same_reader():
    links = write(gzip.compress(b'{"truster": "ana", "trustee": "bj\\u00f6rn"}'), "links.json.gz")
    items = pa.table({"asin": ["007"], "title": ["Bond"]})
    with build(INPUTS / "clean.csv", network=links, items=items) as model:
        assert rows(model, "select other_user_id from user_trust where is_stated") == [("björn",)]
        assert model.predict_pairs(INPUTS / "workbook.xlsx")["is_rated"].to_pylist() == [True] * 24


def test_paths_names_and_ids_stay_data():
    nasty = "it's {{ 1 }} *?[x]; --\n"
    write(f'"who\'s ""it""",item,rating\n"{nasty}x",b,3\n"{nasty}y",b,3\n', nasty + ".csv")
    with duckslope.build(nasty + ".csv", user_column='who\'s "it"', anonymous=nasty + "y") as model:
        assert model.path.name == nasty + ".duckdb"
        assert rows(model, "select user_id from ratings") == [(nasty + "x",)]


def test_a_refusal_leaves_no_file(run, tmp_path):
    assert "--unvoted keep" in run("build", write(SMALL), "--unvoted", "drop", status=1).stderr
    assert "line 6" in run("build", write(SMALL + "a,b,c\n"), status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["ratings.csv"]
