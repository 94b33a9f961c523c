"""The commands that write a model."""

from typing import Any

import click

import duckslope
from duckslope.cli.arguments import (
    events_option,
    events_query_option,
    model_argument,
    network_option,
    opened_model,
    query_option,
    ratings_argument,
)
from duckslope.cli.plumbing import options_of
from duckslope.settings import InputOptions, ListRules, Resources, Settings


@click.command()
@ratings_argument
@query_option
@events_option
@events_query_option
@click.option("-o", "--output", metavar="MODEL", help="The file to write. By default, named after the input.")
@click.option(
    "--items", metavar="FILE", help="The catalogue: an id and any other columns. Only its items are listed."
)
@click.option(
    "--force",
    is_flag=True,
    help="Replace a file that is not a model, or that holds tables or ratings of yours.",
)
@click.option("--verdicts", metavar="FILE", help="Your own decisions on reviewers: user_id and is_fake.")
@network_option
@options_of(ListRules, Settings, InputOptions, Resources)
def build(ratings: tuple[str, ...], output: str | None, **options: Any) -> None:
    """Build a model file from RATINGS, --events or both: files, folders, - for standard input, or a query.

    Example: duckslope build ratings.parquet --items items.csv -o shop.duckdb
    """
    duckslope.build(ratings or None, output, **options)


@click.command()
@model_argument
@ratings_argument
@query_option
@events_option
@events_query_option
@click.option(
    "--delete", metavar="FILE", help="Remove the rating and events of the user and item in each row of FILE."
)
@click.option("--items", metavar="FILE", help="The whole catalogue, in place of the stored one.")
@click.option("--verdicts", metavar="FILE", help="More decisions on reviewers: user_id and is_fake.")
@click.option("--network", metavar="FILE", help="A web of trust, in place of the stored one.")
@options_of(ListRules, InputOptions, Resources)
def update(path: str, ratings: tuple[str, ...], **options: Any) -> None:
    """Add, change and delete ratings and events, and build again with the stored settings.

    An incoming rating replaces the stored one unless it is older. An event that is stored already is not
    added again. With no files, it takes up what SQL has changed in the tables `ratings` and `events`.

    Example: duckslope update shop.duckdb new.parquet
    """
    opened_model(path, options).update(ratings or None, **options)


@click.command()
@model_argument
@click.argument("users", nargs=-1, required=True, metavar="USER...")
@options_of(Resources)
def forget(path: str, users: tuple[str, ...], **options: Any) -> None:
    """Remove users, and all their influence, from a model.

    Example: duckslope forget shop.duckdb 42
    """
    opened_model(path, options).forget(*users)


COMMANDS = [build, update, forget]
