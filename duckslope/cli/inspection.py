"""The commands that show or copy what a model holds."""

from typing import Any

import click

import duckslope
from duckslope.cli.arguments import model_argument, network_option
from duckslope.cli.output import print_rows, print_text, printable
from duckslope.cli.plumbing import format_option, options_of
from duckslope.jobs.export import FILE_FORMATS
from duckslope.settings import Resources, Settings


@click.command()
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
        else "They shape nobody else's lists. To leave them out of predictions too, use --exclude-suspicious."
    )
    click.echo(
        f"Flagged {len(flagged):,} of {int(facts['n_users']):,} users. {advice if flagged else ''}".strip(),
        err=True,
    )


@click.command()
@model_argument
@click.option("--relations", is_flag=True, help="List only the tables and views.")
@format_option
def info(path: str, relations: bool, output_format: str) -> None:
    """Show a model's tables and views, and its settings and counts.

    CSV and JSON hold one of the two: the settings and counts, unless --relations is given.

    Example: duckslope info shop.duckdb
    """
    with duckslope.open(path) as model:
        if relations or output_format == "table":
            print_rows(model.relations(), output_format)
        if not relations:
            print_text("\n" * (output_format == "table"))
            print_rows(model.info(), output_format)


@click.command()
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


@click.command()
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


@click.command()
@click.argument("relation", required=False)
@network_option
@options_of(Settings)
def render(relation: str | None, **options: Any) -> None:
    """Print the SQL of one RELATION, or of the whole model.

    Example: duckslope render trusted_ratings --trust scale
    """
    print_text(duckslope.render(relation, **options))


COMMANDS = [audit, info, sql, export, render]
