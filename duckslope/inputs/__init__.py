"""Turns files and tables into checked rows of an engine."""

from duckslope.inputs.catalog import free_names, read_catalog
from duckslope.inputs.companions import read_network, read_pairs, read_visitor
from duckslope.inputs.ratings import Ratings, check_ratings, read_ratings
from duckslope.inputs.sources import Inputs, input_paths, with_query

__all__ = [
    "Inputs",
    "Ratings",
    "check_ratings",
    "free_names",
    "input_paths",
    "read_catalog",
    "read_network",
    "read_pairs",
    "read_ratings",
    "read_visitor",
    "with_query",
]
