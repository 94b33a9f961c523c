"""The commands that ask a model about a user or an item."""

from typing import Any

import click

import duckslope
from duckslope.cli.arguments import (
    OF_EVENTS,
    VOTES_AND_TIMES,
    count_option,
    model_argument,
    opened_model,
    visitor_option,
)
from duckslope.cli.output import print_rows
from duckslope.cli.plumbing import format_option, options_of
from duckslope.settings import InputOptions, ListRules, Resources

where_option = click.option(
    "--where", metavar="SQL", help="A condition on the columns of `items`, applied before the cut to N."
)
max_per_option = options_of(ListRules, without=["available"])


@click.command()
@model_argument
@click.argument("ids", nargs=-1, metavar="[USER] [ITEM]")
@click.option("--pairs", metavar="FILE", help="Predict for the user and item of every row of FILE.")
@visitor_option
@click.option("--method", metavar="M", help="Use this method instead of the model's own.")
@options_of(InputOptions, Resources, without=(*VOTES_AND_TIMES, *OF_EVENTS))
@format_option
def predict(
    path: str,
    ids: tuple[str, ...],
    pairs: str | None,
    ratings: str | None,
    method: str | None,
    output_format: str,
    **options: Any,
) -> None:
    """Predict the rating that USER would give ITEM.

    Example: duckslope predict shop.duckdb 42 1003
    """
    if (pairs and ratings) or len(ids) != (0 if pairs else 1 if ratings else 2):
        raise click.UsageError("Give USER and ITEM, or --pairs FILE, or ITEM and --ratings FILE.")
    with opened_model(path, options) as model:
        if pairs:
            rows = model.predict_pairs(pairs, method, **options)
        else:
            rows = model.predict_row(None if ratings else ids[0], ids[-1], method, ratings=ratings, **options)
    print_rows(rows, output_format)


@click.command()
@model_argument
@click.argument("user", required=False)
@count_option
@where_option
@max_per_option
@click.option("--ratings", metavar="FILE", help="A visitor's items and ratings, or USER's newest ones.")
@click.option("--events", metavar="FILE", help="A visitor's events, or USER's newest ones.")
@click.option(
    "--basket",
    metavar="ITEM",
    multiple=True,
    callback=lambda _, __, given: given or None,
    help="An item in the basket, to list what goes with it. May be repeated.",
)
@click.option("--again", is_flag=True, help="List what USER has bought and is likely to want again.")
@options_of(InputOptions, Resources, without=VOTES_AND_TIMES)
@format_option
def recommend(path: str, user: str | None, output_format: str, **options: Any) -> None:
    """List the best items that USER has not had.

    Example: duckslope recommend shop.duckdb 42 --where "in_stock and price < 50"
    """
    if user is None and not any(options[name] for name in ("ratings", "events", "basket")):
        raise click.UsageError("Give USER, or a visitor's --ratings FILE, --events FILE or --basket ITEM.")
    with opened_model(path, options) as model:
        print_rows(model.recommend(user, **options), output_format)


@click.command()
@model_argument
@click.argument("item")
@count_option
@where_option
@max_per_option
@click.option("--bought-together", is_flag=True, help="List the items that share baskets with ITEM instead.")
@format_option
def similar(path: str, item: str, output_format: str, **options: Any) -> None:
    """List items liked by the users who like ITEM.

    Example: duckslope similar shop.duckdb 1003 -n 5
    """
    with duckslope.open(path) as model:
        print_rows(model.similar(item, **options), output_format)


@click.command()
@model_argument
@click.argument("user")
@click.argument("item")
@format_option
def why(path: str, user: str, item: str, output_format: str) -> None:
    """Show what puts ITEM in the list of USER.

    Example: duckslope why shop.duckdb 42 1003
    """
    with duckslope.open(path) as model:
        print_rows(model.why(user, item), output_format)


@click.command()
@model_argument
@click.argument("user")
@click.argument("item")
@format_option
def explain(path: str, user: str, item: str, output_format: str) -> None:
    """Show the contributions that add up to a predicted rating.

    Example: duckslope explain shop.duckdb 42 1003
    """
    with duckslope.open(path) as model:
        print_rows(model.explain(user, item), output_format)


COMMANDS = [predict, recommend, similar, why, explain]
