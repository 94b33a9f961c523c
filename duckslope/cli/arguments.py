"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Any

import click

import duckslope
from duckslope.settings import Resources

ratings_argument = click.argument("ratings", nargs=-1)
query_option = click.option("--query", metavar="SQL", help="Read ratings from the result of a DuckDB query.")
events_option = click.option(
    "--events",
    metavar="FILE",
    multiple=True,
    callback=lambda _, __, given: given or None,
    help="Orders, plays or clicks: user, item, and any of time, quantity, basket, type. May be repeated.",
)
events_query_option = click.option("--events-query", metavar="SQL", help="Read events from a DuckDB query.")
model_argument = click.argument("path", metavar="MODEL")
count_option = click.option("-n", type=int, default=10, show_default=True, help="How many items.")
visitor_option = click.option(
    "--ratings",
    metavar="FILE",
    help="In place of USER: the items and ratings of a visitor who is not in the model.",
)
network_option = click.option(
    "--network",
    metavar="FILE",
    help="A stated web of trust: truster, trustee and an optional value from 0 to 1.",
)
# These say nothing about the pairs or the visitor of a question.
VOTES_AND_TIMES = (
    *("helpful_column", "unhelpful_column", "total_column", "time_column", "date_order"),
    *("scale", "anonymous", "items_table", "network_table", "basket_column", "event_weights"),
)
OF_EVENTS = ("quantity_column", "event_column", "events_table")


def opened_model(path: str, options: dict[str, Any]) -> duckslope.Model:
    """The model, with the resource options, which are taken out of `options`."""
    return duckslope.Model(Path(path), Resources(**{name: options.pop(name) for name in vars(Resources())}))
