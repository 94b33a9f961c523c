"""A command's --help, with its options in groups and the usual ones first."""

from collections.abc import Iterable
from dataclasses import fields

import click

from duckslope.settings import InputOptions, Options, Resources, Settings, flag


def _flags(group: type[Options]) -> list[str]:
    return [flag(option.name) for option in fields(group)]


# An option goes into the first group that names it, in that group's order.
GROUPS = {
    "Main options": [
        *("--events", "--items", "--output", "--method", "--delete", "--test", "--report", "-n", "--where"),
        *("--ratings", "--basket", "--again", "--bought-together", "--pairs", "--personal", "--format"),
    ],
    "What to hold out and measure": ["--folds", "--split", "--top", "--seed", "--train-share"],
    "Lists": ["--available", "--max-per", "--max-history", "--rank-by"],
    "Trust and fake reviewers": [
        *("--trust", "--min-trust", "--unvoted", "--exclude-suspicious", "--verdicts", "--network", "--hops"),
    ],
    "Tuning": _flags(Settings),
    "Columns, if they are not recognised": [
        name for name in _flags(InputOptions) if name.endswith("-column")
    ],
    "Reading the input": ["--query", "--events-query", *_flags(InputOptions)],
    "Time, memory and disk": _flags(Resources),
}
_LAST_GROUP = "Other options"


def grouped(options: Iterable[click.Option]) -> dict[str, list[click.Option]]:
    left, groups = list(options), {}
    for title, flags in GROUPS.items():
        groups[title] = [option for name in flags for option in left if name in option.opts]
        left = [option for option in left if option not in groups[title]]
    return {title: members for title, members in (groups | {_LAST_GROUP: left}).items() if members}


class _GroupedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        declared = (option for option in self.get_params(ctx) if isinstance(option, click.Option))
        records = {option: record for option in declared if (record := option.get_help_record(ctx))}
        groups = grouped(records)
        for title, options in groups.items():
            with formatter.section(title if len(groups) > 1 else "Options"):
                formatter.write_dl([records[option] for option in options])


def with_grouped_help(command: click.Command) -> click.Command:
    kept = ("name", "context_settings", "callback", "params", "help", "epilog", "short_help")
    return _GroupedCommand(**{name: getattr(command, name) for name in kept})
