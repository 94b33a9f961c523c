"""A build never costs a user ratings that only the model holds."""

import pytest
from helpers import SMALL, alter, write


@pytest.mark.parametrize(
    "statement",
    [
        "insert into ratings (user_id, item_id, rating) values ('cy', 'x', 3)",
        "update ratings set rating = 3 where user_id = 'ann' and item_id = 'x'",
    ],
)
def test_ratings_that_came_by_sql(command, run, small, statement):
    alter(statement)
    before = small.read_bytes()
    assert "lacks 1 of them" in command("build", "ratings.csv", "-o", small, status=1).stderr
    assert small.read_bytes() == before
    run("update", small)
    assert "--force" in run("build", "ratings.csv", "-o", small, status=1).stderr
    run("build", "ratings.csv", "-o", small, "--force")
    assert alter("select count(*), sum(rating) from ratings") == [(4, 12)]


def test_ratings_that_came_by_update(command, run, small):
    run("update", small, write("user,item,rating,date\ncy,x,3,2021-01-01\ndi,x,3,2021-01-01\n", "new.csv"))
    run("forget", small, "di")
    assert "user cy, item x" in command("build", "ratings.csv", "-o", small, status=1).stderr
    # A later rating supersedes the one that came by update, and ratings from the first build may go.
    run("build", write("user,item,rating,date\ncy,x,5,2021-02-01\n"), "-o", small)
    run("build", write(SMALL), "-o", small)


def test_a_change_of_id_type_is_announced(run, small):
    assert "from VARCHAR to BIGINT" in run("build", write("1,x,5\n"), "-o", small).stderr


def test_a_name_that_would_hide_the_internal_schema_is_refused(run):
    assert "another name" in run("build", write(SMALL), "-o", "Internal.duckdb", status=1).stderr
