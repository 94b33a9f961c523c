"""Turns files and tables into checked rows of an engine."""

from duckslope.inputs.catalog import free_names, read_catalog
from duckslope.inputs.companions import (
    read_network,
    read_pairs,
    read_verdicts,
    read_visitor,
    read_visitor_events,
)
from duckslope.inputs.events import check_event_types, check_events
from duckslope.inputs.feedback import Feedback, read_feedback
from duckslope.inputs.ratings import Checked, check_ratings, read_ratings
from duckslope.inputs.sources import Inputs, input_paths, with_query

__all__ = [
    "Checked",
    "Feedback",
    "Inputs",
    "check_event_types",
    "check_events",
    "check_ratings",
    "free_names",
    "input_paths",
    "read_catalog",
    "read_feedback",
    "read_network",
    "read_pairs",
    "read_ratings",
    "read_verdicts",
    "read_visitor",
    "read_visitor_events",
    "with_query",
]
