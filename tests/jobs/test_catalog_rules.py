"""--items, --available and --max-per through the commands, and as a model stores them."""

from pathlib import Path

import pytest
from helpers import alter, write

STOCK = "id,title,brand,in_stock\nx,Ex,a,true\ny,Why,a,true\nnew,Newcomer,a,false\nnext,Next,b,true\n"
LISTED = "select list(item_id order by item_id) from popular_items"


def test_the_rules_are_stored_and_follow_the_catalogue(command, run, small):
    summary = command("update", small, "--items", write(STOCK, "items.csv"), "--available", "in_stock").stderr
    assert "lacks 1 of the 3 rated items, such as 'z'" in summary
    assert "4 items: 3 available, 2 with no history" in summary
    assert alter(LISTED) == [(["next", "x", "y"],)]
    restocked = STOCK.replace("Newcomer,a,false", "Newcomer,a,true").replace("Why,a,true", "Why,a,false")
    run("update", small, "--items", write(restocked, "items.csv"))
    assert alter(LISTED) == [(["new", "next", "x"],)]
    alter("update items set in_stock = false where item_id = 'next'")
    run("update", small, "--max-per", "brand", 1)
    assert alter(LISTED) == [(["x"],)]
    run("update", small, "--available", "true", "--max-per", "brand", 0)
    assert alter(LISTED) == [(["new", "next", "x", "y"],)]


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("in_stock", "in_stock"),
        ("true; drop table items", "must be one SQL condition"),
        ("true) or (true", "must be one SQL condition"),
        ("item_id in (select user_id from ratings)", "It holds a subquery"),
        ("title in (select content from read_text('ratings.csv'))", "It holds a subquery"),
        ("random() < 0.5", "random() is not one of"),
        ("current_setting('home_directory') = title", "current_setting() is not one of"),
        ("count(*) over () > 1", "It holds a window"),
    ],
)
def test_only_a_condition_on_one_row_is_run_whether_it_is_given_or_stored(run, small, condition, cause):
    before = small.read_bytes()
    assert cause in run("update", small, "--available", condition, status=1).stderr
    assert small.read_bytes() == before
    alter("update model_info set value = ? where key = 'available'", parameters=[condition])
    assert cause in run("forget", small, "bob", status=1).stderr
    assert run("recommend", small, "ann").stdout


def test_a_stored_condition_cannot_call_a_macro_of_the_model(run, small):
    alter("create macro peek(x) as x in (select content from read_text('ratings.csv'))")
    alter("update model_info set value = 'peek(title)' where key = 'available'")
    assert "peek() is not one of" in run("update", small, status=1).stderr


def test_rules_that_the_catalogue_cannot_meet_are_refused(run, small):
    assert "Choose one of title" in run("update", small, "--max-per", "brand", 1, status=1).stderr
    assert "Choose one of title" in run("similar", small, "x", "--max-per", "brand", 1, status=1).stderr
    for rule in (["--available", "in_stock"], ["--max-per", "brand", 1]):
        assert "Give one with --items" in run("build", "ratings.csv", *rule, status=2).stderr
    assert not Path("ratings.duckdb").exists()


def test_why_says_why_an_item_has_no_score(command, run, small):
    assert (
        command("why", small, "ann", "new", "--format", "csv").stdout.splitlines()[1].startswith("popularity")
    )
    assert "user 'ann' has had it" in run("why", small, "ann", "x").stderr
    assert "it is not available" in run("why", small, "ann", "z").stderr
    assert "Unknown item" in run("why", small, "ann", "nothing").stderr
    assert "they get the popular items" in run("why", small, "cy", "x").stderr
