"""The commands."""

import shlex
from pathlib import Path
from typing import Any

import click

import duckslope
from duckslope.cli.output import print_rows, print_text, printable
from duckslope.cli.plumbing import Commands, as_arguments, format_option, options_of
from duckslope.jobs.evaluate.splits import KINDS
from duckslope.jobs.evaluate.sweeps import parse_sweeps
from duckslope.jobs.export import FILE_FORMATS
from duckslope.settings import InputOptions, Resources, Settings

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


def _model(path: str, options: dict[str, Any]) -> duckslope.Model:
    """The model, with the resource options, which are taken out of `options`."""
    return duckslope.Model(Path(path), Resources(**{name: options.pop(name) for name in vars(Resources())}))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(duckslope.__version__, prog_name="duckslope")
def main() -> None:
    """A trust-aware recommender that lives inside a DuckDB file.

    Example: duckslope build ratings.parquet
    """


@main.command()
@ratings_argument
@query_option
@events_option
@events_query_option
@click.option("-o", "--output", metavar="MODEL", help="The file to write. By default, named after the input.")
@click.option("--items", metavar="FILE", help="Titles and attributes: an id and any other columns.")
@click.option(
    "--force",
    is_flag=True,
    help="Replace a file that is not a model, or that holds tables or ratings of yours.",
)
@network_option
@options_of(Settings, InputOptions, Resources)
def build(ratings: tuple[str, ...], output: str | None, **options: Any) -> None:
    """Build a model file from RATINGS, --events or both: files, folders, - for standard input, or a query.

    Example: duckslope build ratings.parquet --items items.csv -o shop.duckdb
    """
    duckslope.build(ratings or None, output, **options)


@main.command()
@model_argument
@ratings_argument
@query_option
@events_option
@events_query_option
@click.option(
    "--delete", metavar="FILE", help="Remove the rating and events of the user and item in each row of FILE."
)
@click.option("--items", metavar="FILE", help="Titles and attributes, in place of the stored ones.")
@click.option("--network", metavar="FILE", help="A web of trust, in place of the stored one.")
@options_of(InputOptions, Resources)
def update(path: str, ratings: tuple[str, ...], **options: Any) -> None:
    """Add, change and delete ratings and events, and build again with the stored settings.

    An incoming rating replaces the stored one unless it is older. An event that is stored already is not
    added again. With no files, it takes up what SQL has changed in the tables `ratings` and `events`.

    Example: duckslope update shop.duckdb new.parquet
    """
    _model(path, options).update(ratings or None, **options)


@main.command()
@model_argument
@click.argument("users", nargs=-1, required=True, metavar="USER...")
@options_of(Resources)
def forget(path: str, users: tuple[str, ...], **options: Any) -> None:
    """Remove users, and all their influence, from a model.

    Example: duckslope forget shop.duckdb 42
    """
    _model(path, options).forget(*users)


@main.command()
@model_argument
@click.argument("folder", metavar="DIR")
@click.option(
    "--format", "file_format", type=click.Choice(FILE_FORMATS), default="parquet", show_default=True
)
@click.option("--personal", is_flag=True, help="Write all rows, and each user's list. That is personal data.")
def export(path: str, folder: str, file_format: str, personal: bool) -> None:
    """Write the lists of items as files that are fit to publish.

    Each row rests on at least 5 users.

    Example: duckslope export shop.duckdb lists --format csv
    """
    with duckslope.open(path) as model:
        written = model.export(folder, file_format, personal=personal)
    click.echo(printable(f"Wrote {', '.join(map(str, written))}."), err=True)


@main.command()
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
    with _model(path, options) as model:
        if pairs:
            rows = model.predict_pairs(pairs, method, **options)
        else:
            rows = model.predict_row(None if ratings else ids[0], ids[-1], method, ratings=ratings, **options)
    print_rows(rows, output_format)


@main.command()
@model_argument
@click.argument("user", required=False)
@count_option
@click.option(
    "--where", metavar="SQL", help="A condition on the columns of `items`, applied before the cut to N."
)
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
    with _model(path, options) as model:
        print_rows(model.recommend(user, **options), output_format)


@main.command()
@model_argument
@click.argument("item")
@count_option
@click.option("--bought-together", is_flag=True, help="List the items that share baskets with ITEM instead.")
@format_option
def similar(path: str, item: str, n: int, bought_together: bool, output_format: str) -> None:
    """List items liked by the users who like ITEM.

    Example: duckslope similar shop.duckdb 1003 -n 5
    """
    with duckslope.open(path) as model:
        print_rows(model.similar(item, n, bought_together=bought_together), output_format)


@main.command()
@model_argument
@click.argument("user")
@click.argument("item")
@format_option
def explain(path: str, user: str, item: str, output_format: str) -> None:
    """Show the contributions that add up to a prediction.

    Example: duckslope explain shop.duckdb 42 1003
    """
    with duckslope.open(path) as model:
        print_rows(model.explain(user, item), output_format)


@main.command()
@ratings_argument
@query_option
@events_option
@events_query_option
@click.option("--test", metavar="FILE", help="Train on all of the input and test on FILE.")
@click.option("--folds", metavar="K", help="Cross-validate over K folds.")
@click.option(
    "--split",
    type=click.Choice(list(KINDS)),
    help="What to hold out.  [default: random, or time for dated events]",
)
@click.option("--seed", metavar="S", default="0", help="The seed of the split.  [default: 0]")
@click.option("--train-share", metavar="F", help="Train on only this share of the training ratings.")
@click.option(
    "--method",
    "methods",
    metavar="M",
    multiple=True,
    help="A method to measure. By default, all that are quick enough.",
)
@click.option("--top", metavar="N", help="Measure lists of N items instead of predictions.")
@click.option("--report", metavar="FILE.html", help="Also write a page with charts.")
@network_option
@options_of(Settings, InputOptions, Resources, without=("method", "items_table"))
@format_option
def evaluate(ratings: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Measure each method's errors on held-out ratings: by default, a random fifth.

    With --events it measures lists on held-out events instead: the latest fifth, if they have times.

    Commas sweep a setting: --trust, --min-trust, --unvoted, --similarity, --hops, --neighbors,
    --shrinkage or --train-share.

    Example: duckslope evaluate ratings.parquet --folds 5 --trust weight,scale,off
    """
    board = duckslope.evaluate(ratings or None, **options)
    print_rows(board, output_format)
    if options["top"] or options["events"] or options["events_query"]:
        return
    winner = (
        options
        | {name: values[0] for name, values in parse_sweeps(options).items()}
        | board.slice(0, 1).to_pylist()[0]
    )
    chosen = (
        {"method": winner["method"]} | Settings.pick(winner).chosen() | InputOptions.pick(winner).chosen()
    )
    chosen |= {"network": options["network"]} if options["network"] else {}
    # A query may hold a password, so it is not repeated.
    chosen |= {"query": "..."} if options["query"] else {}
    command = shlex.join(["duckslope", "build", *ratings, *as_arguments(chosen)])
    click.echo(printable(f"To build the best: {command}"), err=True)


@main.command()
@model_argument
@format_option
def audit(path: str, output_format: str) -> None:
    """List the users who look like fake reviewers, with the reasons.

    Example: duckslope audit shop.duckdb
    """
    with duckslope.open(path) as model:
        flagged = model.audit()
        facts = {row["key"]: row["value"] for row in model.info().to_pylist()}
    print_rows(flagged, output_format)
    advice = (
        "They are left out of this model."
        if facts["exclude_suspicious"] == "true"
        else "To leave them out, build with --exclude-suspicious."
    )
    click.echo(
        f"Flagged {len(flagged):,} of {int(facts['n_users']):,} users. {advice if flagged else ''}".strip(),
        err=True,
    )


@main.command()
@model_argument
@format_option
def info(path: str, output_format: str) -> None:
    """Show a model's settings, sources and counts.

    Example: duckslope info shop.duckdb
    """
    with duckslope.open(path) as model:
        print_rows(model.info(), output_format)


@main.command()
@model_argument
@click.argument("query")
@options_of(Resources)
@format_option
def sql(path: str, query: str, output_format: str, **options: Any) -> None:
    """Run a read-only query on a model.

    Example: duckslope sql shop.duckdb "select * from predictions where user_id = 42"
    """
    with duckslope.open(path, **options) as model:
        print_rows(model.sql(query), output_format)


@main.command()
@click.argument("relation", required=False)
@network_option
@options_of(Settings)
def render(relation: str | None, **options: Any) -> None:
    """Print the SQL of one RELATION, or of the whole model.

    Example: duckslope render trusted_ratings --trust scale
    """
    print_text(duckslope.render(relation, **options))
