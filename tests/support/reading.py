"""Reads inputs without building a model, which would take a second each time."""

from typing import NamedTuple

import pytest
from helpers import INPUTS

from duckslope import DuckslopeError
from duckslope.engines import Engine
from duckslope.inputs import read_ratings
from duckslope.settings import InputOptions, Resources

CLEAN = (INPUTS / "clean.csv").read_text(encoding="utf-8")
HEADER, *LINES = CLEAN.splitlines()
TRIPLE = "user_id, item_id, rating"
ALL = f"{TRIPLE}, helpful_votes, total_votes, rated_at"


class Read(NamedTuple):
    ratings: list[tuple]
    # The line and the reason.
    skipped: list[tuple]


def read_all(inputs, columns=TRIPLE, remembered=None, **options):
    with Engine(Resources()) as engine:
        found = read_ratings(
            engine, inputs, InputOptions(**options), remembered and InputOptions(**remembered)
        )
        queries = (
            f"select {columns} from {found.table} order by file_number, line",
            f"select line, reason from {found.skipped}",
        )
        return Read(*([tuple(row.values()) for row in engine.rows(query, "test")] for query in queries))


def read(inputs, columns=TRIPLE, **options):
    """The ratings, in the order of their rows."""
    return read_all(inputs, columns, **options).ratings


def refusal(inputs, **options):
    with pytest.raises(DuckslopeError) as caught:
        read(inputs, **options)
    return str(caught.value)
