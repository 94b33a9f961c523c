"""The command that measures lists and predictions."""

from typing import Any

import click
from click.core import ParameterSource
lazy import pyarrow as pa

from duckslope.cli.arguments import (
    events_option,
    events_query_option,
    network_option,
    query_option,
    ratings_argument,
)
from duckslope.cli.output import print_rows, printable
from duckslope.cli.plumbing import format_option, options_of
from duckslope.jobs.evaluate.splits import KINDS
from duckslope.settings import InputOptions, Resources, Settings
lazy from duckslope.jobs.evaluate import advise

_DETAILS = ("n_covered", "covered_mae", "covered_rmse", "n_cold", "cold_mae", "cold_rmse")


@click.command()
@ratings_argument
@query_option
@events_option
@events_query_option
@click.option("--items", metavar="FILE", help="The catalogue, as for build. Adds a test of new items.")
@click.option("--report", metavar="FILE.html", help="Also write a page with the advice and charts.")
@click.option("--test", metavar="FILE", help="Test on FILE: later ratings or orders. Train on all the input.")
@click.option("--folds", metavar="K", help="Test on each of K random parts in turn, for less noise.")
@click.option(
    "--split",
    type=click.Choice(KINDS),
    help="What to hold out.  [default: random, or time for dated events]",
)
@click.option("--seed", metavar="S", help="The seed of the split.  [default: 0]")
@click.option("--train-share", metavar="F", help="Train on only this share of the training ratings.")
@click.option(
    "--method",
    "methods",
    metavar="M",
    multiple=True,
    help="A method to measure. May be repeated. By default, all that are quick enough.",
)
@click.option("--top", metavar="N", help="Measure only lists, of N items.")
@click.option("--verdicts", metavar="FILE", help="Your own decisions on reviewers, as for build.")
@network_option
@options_of(Settings, InputOptions, Resources, without=("method",))
@format_option
def evaluate(ratings: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Measure how good the lists and predictions are, and say what to build.

    It hides a fifth of the RATINGS or --events, learns from the rest, and ends with a build command.
    Given a model and --test, it scores that model against what happened later.

    Commas compare the values of a setting, as in --shrinkage 0,20,100 or --max-history 50,200.

    \b
    Example: duckslope evaluate ratings.parquet --report report.html
    Example: duckslope evaluate shop.duckdb --test yesterday.csv
    """
    advice = advise(ratings or None, **options)
    has_format = click.get_current_context().get_parameter_source("output_format") != ParameterSource.DEFAULT
    print_rows(advice.rows if has_format or options["methods"] else _in_brief(advice.rows), output_format)
    click.echo("\n".join(map(printable, f"\n{advice}".split("\n"))), err=True)


def _in_brief(rows: pa.Table) -> pa.Table:
    """Without the columns that would make the table wider than a terminal, or that are empty."""
    return rows.select(
        [name for name in rows.column_names if name not in _DETAILS and rows[name].null_count < len(rows)]
    )


COMMANDS = [evaluate]
