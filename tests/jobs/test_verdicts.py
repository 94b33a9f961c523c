"""A shop's own decisions on reviewers, from the file to the model and through its refreshes."""

import pytest
from helpers import SMALL, alter, build, events, table, write

from duckslope import DuckslopeError

RISKS = "select user_id, risk from users where risk in (0, 1) order by 1"
STORED = "from internal.stated_verdicts order by 1"


@pytest.mark.parametrize(
    "text",
    [
        "user_id,is_fake\nann,true\nbob,False\ncy,\n",
        "Customer ID;Fake;note\nann;yes;x\nbob;no;y\nann;yes;z\n",
        "ann,1\nbob,0\n",
    ],
)
def test_verdicts_are_read_as_people_write_them(run, text):
    run("build", write(SMALL), "--verdicts", write(text, "verdicts.csv"), "-o", "model.duckdb")
    assert alter(STORED) == [("ann", True), ("bob", False)]
    assert alter(RISKS) == [("ann", 1), ("bob", 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user_id,is_fake\nann,1\nbob,-1\n", "line 3: is_fake is -1. Write true or 1"),
        ("user_id,is_fake\nann,0.5\n", "line 2: is_fake is 0.5"),
        ("user_id,is_fake\nann,maybe\n", 'line 2: the verdict "maybe"'),
        ("user_id,is_fake\nann,1\nbob,0\nann,0\n", "line 4: an earlier row gives this user the opposite"),
        ("user_id,label\nann,1\n", "Name the verdict 'is_fake'"),
        ("who,is_fake\nann,1\n", "Name the user id 'user_id'"),
    ],
)
def test_unclear_verdicts_are_refused(run, small, text, message):
    before = small.read_bytes()
    assert message in run("update", small, "--verdicts", write(text, "verdicts.csv"), status=1).stderr
    assert small.read_bytes() == before


def test_verdicts_survive_updates_and_can_be_changed_or_withdrawn(run, command, small):
    first = write("user_id,is_fake\nann,true\nbob,true\ncy,true\ndee,false\n", "verdicts.csv")
    assert "hold for 2 users. 2 more" in command("update", small, "--verdicts", first).stderr
    run("update", small, write("user,item,rating\ncy,x,3\n", "new.csv"))
    assert alter(RISKS) == [("ann", 1), ("bob", 1), ("cy", 1)]
    run("update", small, "--verdicts", write("user_id,is_fake\nann,false\nbob,\n", "verdicts.csv"))
    assert alter(STORED) == [("ann", False), ("cy", True), ("dee", False)]
    assert "your verdict is that they are fake" in run("audit", small).stdout
    assert "holds your verdicts" in run("build", "ratings.csv", "new.csv", "-o", small, status=1).stderr
    assert "Unknown" not in run("forget", small, "cy", "dee").stderr
    assert alter(STORED) == [("ann", False)]


def test_a_verdict_holds_for_a_user_with_only_events():
    verdicts = table((3, True), columns=("user_id", "is_fake"))
    orders = events((3, 1), (3, 2), columns=("user_id", "item_id"))
    with build(table((1, 1, 5), (1, 2, 4), (2, 1, 4)), events=orders, verdicts=verdicts) as model:
        assert model.audit()["user_id"].to_pylist() == [3]
    with pytest.raises(DuckslopeError, match="--verdicts needs ratings"):
        build(None, events=orders, verdicts=verdicts, force=True)
