"""A forgotten user is gone from the file."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from helpers import OWN_OBJECTS, SMALL, alter, build, rows, table, write

import duckslope

SECRET = "Qz9@wx.example"


def has_trace():
    # Statistics keep the first eight bytes of a column's least and greatest text.
    return SECRET[:7].encode() in Path("model.duckdb").read_bytes()


@pytest.mark.parametrize("addition", ["select 1", OWN_OBJECTS], ids=["alone", "with additions"])
def test_a_forgotten_id_is_nowhere_in_the_file(run, addition):
    own = write(
        f"user,item,rating\n{SECRET},x,1\n{SECRET},x,2\n{SECRET},y,oops\n5,{SECRET},oops\nbob,y,\n",
        f"{SECRET}.csv",
    )
    links = write(f"{SECRET},ann\nbob,{SECRET}\nann,bob\n", "links.csv")
    build([write(SMALL), own], network=links, hops=2, skip_bad_rows=True)
    alter(addition)
    assert has_trace()
    run("forget", "model.duckdb", SECRET)
    assert not has_trace()
    assert alter("select user_id, line from skipped_rows") == [("bob", 6)]
    assert alter("select truster, trustee from internal.stated_trust") == [("ann", "bob")]


def test_an_inserted_user_is_forgotten_and_a_second_forget_scrubs_a_cleaned_table(command, small):
    alter(f"insert into ratings (user_id, item_id, rating) values ('{SECRET}', 'x', 99)")
    alter(f"create table notes as select unnest(['{SECRET}', 'ann']) as who")
    notice = command("forget", small, SECRET).stderr
    assert ("Unknown" in notice, "notes" in notice, alter("select count(*) from ratings")) == (
        False,
        True,
        [(4,)],
    )
    alter("delete from notes where who <> 'ann'")
    assert has_trace()
    assert "Unknown user" in command("forget", small, SECRET).stderr
    assert (has_trace(), alter("from notes")) == (False, [("ann",)])


def test_any_iterable_of_ids():
    with build(table(*[(user, 1, 5) for user in range(10)])) as model:
        lazy = (user for user in ["5"])
        model.forget(
            np.array([0.0, 1.0]), pa.chunked_array([[2], [3]]), np.int64(4), lazy, range(6, 8), "8.0"
        )
        assert rows(model, "select user_id from users") == [(9,)]
        with pytest.raises(duckslope.UsageError, match="its column"):
            model.forget(table((9, 1, 5)))


def test_a_user_is_forgotten_even_if_theirs_was_the_only_liking(run):
    build(table(("fan", "x", 1), ("other", "x", 0)))
    assert "nobody likes anything" in run("forget", "model.duckdb", "fan").stderr
    assert alter("select user_id from users") == [("other",)]


def test_forgetting_everybody_is_refused(run, small):
    before = small.read_bytes()
    assert "Delete the file" in run("forget", small, "ann", "bob", status=1).stderr
    assert small.read_bytes() == before
