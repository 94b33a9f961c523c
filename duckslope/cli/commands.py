"""The group of all commands."""

import click

import duckslope
from duckslope.cli import building, evaluation, inspection, questions
from duckslope.cli.help import with_grouped_help
from duckslope.cli.plumbing import Commands


@click.group(
    cls=Commands,
    commands=[
        with_grouped_help(command)
        for module in (building, questions, evaluation, inspection)
        for command in module.COMMANDS
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(duckslope.__version__, prog_name="duckslope")
def main() -> None:
    """A trust-aware recommender that lives inside a DuckDB file.

    Example: duckslope build ratings.parquet
    """
