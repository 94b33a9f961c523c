import csv
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from helpers import build, rows, table


def test_a_personal_export_holds_all_the_lists_without_their_reasons(shop):
    queries = [
        "select * exclude (because_item_id) from recommendations order by user_id, rank",
        "from similar_items order by item_id, rank",
        "from popular_items order by rank",
        "from trending_items order by rank",
    ]
    for path, query in zip(shop.export("new/folder", personal=True), queries, strict=True):
        assert pq.read_table(path).to_pylist() == shop.sql(query).to_pylist()
    assert len(list(Path("new/folder").iterdir())) == 4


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


def test_by_default_each_row_rests_on_five_users_and_no_gap_shows_the_rest(command):
    likes = {"a": range(9), "b": range(5), "c": range(4), "d": range(4, 10), "e": range(5, 10)}
    disliked = [(user, "c", 1) for user in range(4, 10)]
    build(table(*[(user, item, 5) for item, users in likes.items() for user in users], *disliked))
    command("export", "model.duckdb", "site")
    files = {path.stem: pq.read_table(path) for path in Path("site").iterdir()}
    assert {name: [tuple(row.values())[:-1] for row in rows.to_pylist()] for name, rows in files.items()} == {
        "popular_items": [(1, "a"), (2, "d"), (3, "b"), (4, "e")],
        "similar_items": [
            ("a", 1, "b"),
            ("a", 2, "d"),
            ("b", 1, "a"),
            ("d", 1, "e"),
            ("d", 2, "a"),
            ("e", 1, "d"),
        ],
    }


def test_personal_lists_are_never_left_beside_a_public_export(command, small):
    command("export", small, "site", "--personal")
    assert "personal data" in command("export", small, "site", "--format=csv", status=1).stderr
    assert len(list(Path("site").iterdir())) == 3
