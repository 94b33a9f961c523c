"""Quantities in text, whose marks may group thousands or start decimals."""

import pytest
from helpers import write

from duckslope import DuckslopeError
from duckslope.engines import Engine
from duckslope.inputs import read_feedback
from duckslope.settings import InputOptions, Resources


def read(*quantities):
    lines = "".join(f"ann;item {number};{quantity}\n" for number, quantity in enumerate(quantities))
    with Engine(Resources()) as engine:
        (events,) = read_feedback(engine, None, write(f"user;item;quantity\n{lines}"), InputOptions()).parts
        return [row["quantity"] for row in engine.rows(f"from {events.table} order by item_id", "read")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["2", "1,200", "1 200", "-1", ""], [2, 1200, 1200, -1, 1]),
        (["2", "1.200", "0.500"], [2, 1.2, 0.5]),
        (["2", "1,200", "0,500"], [2, 1.2, 0.5]),
        (["1.000", "2.000"], [1, 2]),
        (["1,000", "-2,000"], [1, -2]),
        (["1.200", "1,5", "1.200,5"], [1200, 1.5, 1200.5]),
        (["1,200", "1.5", "1,200.5"], [1200, 1.5, 1200.5]),
    ],
)
def test_the_column_says_which_mark_is_the_decimal_one(written, expected):
    assert read(*written) == expected


def test_a_point_that_could_be_either_is_refused():
    with pytest.raises(DuckslopeError, match=r"quantity 1\.200 could group thousands"):
        read("2", "1.200")
