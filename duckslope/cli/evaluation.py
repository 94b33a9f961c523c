"""The command that measures methods and lists."""

import shlex
from typing import Any

import click

import duckslope
from duckslope.cli.arguments import (
    events_option,
    events_query_option,
    network_option,
    query_option,
    ratings_argument,
)
from duckslope.cli.output import print_rows, printable
from duckslope.cli.plumbing import as_arguments, format_option, options_of
from duckslope.jobs.evaluate.splits import KINDS
from duckslope.jobs.evaluate.sweeps import parse_sweeps
from duckslope.settings import InputOptions, Resources, Settings


@click.command()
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


COMMANDS = [evaluate]
