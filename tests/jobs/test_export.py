import csv
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from helpers import build, rows, table


def test_the_files_hold_the_lists_and_nothing_that_a_user_rated(shop):
    queries = [
        "select * exclude (because_item_id) from recommendations order by user_id, rank",
        "from similar_items order by item_id, rank",
        "from popular_items order by rank",
    ]
    for path, query in zip(shop.export("new/folder", personal=True), queries, strict=True):
        assert pq.read_table(path).to_pylist() == shop.sql(query).to_pylist()
    assert len(list(Path("new/folder").iterdir())) == 3


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-x", "@sum(1)", " =1", "\t1"])
def test_text_is_no_formula_in_csv_and_exact_in_parquet(run, text):
    ratings = table((text, "a", 5), ("-3", "a", 5), ("-3", text, 5), ("bo", "a", 4))
    items = table((text, text), ("a", 'Plain, "é"'), columns=("item_id", "title"))
    with build(ratings, items=items) as model:
        score = rows(model, "select score from recommendations where user_id <> 'bo'")[0][0]
    run("export", "model.duckdb", "it's", "--personal", "--format", "csv")
    run("export", "model.duckdb", "it's", "--personal")

    def read(name):
        with Path("it's", name).open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    assert [f"'{text}", "1", f"'{text}", f"'{text}", str(score), "false"] in read("recommendations.csv")
    assert ["1", "a", 'Plain, "é"', "0.0"] in read("popular_items.csv")
    assert [f"'{text}", "1", "a"] in [row[:3] for row in read("similar_items.csv")]
    assert set(pq.read_table("it's/recommendations.parquet")["title"].to_pylist()) == {text}


def test_a_folder_that_cannot_be_written(run, shop):
    Path("taken").write_text("mine")
    assert "Give a folder" in run("export", shop.path, "taken", status=1).stderr
