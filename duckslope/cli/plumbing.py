"""What every command shares: its options, its messages and its exit status."""

import io
import logging
import signal
import sys
from collections.abc import Callable, Collection
from dataclasses import fields
from typing import Any

import click

from duckslope.cli.output import FORMATS, printable
from duckslope.errors import DuckslopeError, UsageError
from duckslope.settings import Options, flag

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_LONGEST_METAVAR = 30

format_option = click.option(
    "--format", "output_format", type=click.Choice(FORMATS), default="table", help="How to print rows."
)


def options_of(*groups: type[Options], without: Collection[str] = ()) -> Decorator:
    """An option for each field of these groups. The groups check the values."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed([option for group in groups for option in fields(group)]):
            if option.name in without:
                continue
            metavar, description = option.metadata["metavar"], option.metadata["help"]
            name = flag(option.name)
            if metavar is None:
                # No value unless it is given, so that either form can override a stored one.
                name += f"/--no-{name.removeprefix('--')}"
                form: dict[str, Any] = {"default": None}
            elif metavar.endswith("..."):
                # No value unless it is given, as above.
                form = {
                    "metavar": metavar[:-3],
                    "multiple": True,
                    "callback": lambda _, __, given: given or None,
                }
            else:
                if len(metavar) > _LONGEST_METAVAR:
                    metavar, description = "NAME", f"{description} One of {metavar.replace('|', ', ')}."
                form = {"metavar": metavar, "nargs": len(metavar.split())}
                description += "" if option.default is None else f"  [default: {option.default}]"
            command = click.option(name, help=description, **form)(command)
        return command

    return decorate


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(printable(record.getMessage()), err=True)


class Commands(click.Group):
    """Prints duckslope's log to standard error, and its errors as one message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order given, which is that of use."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        log, handler = logging.getLogger("duckslope"), _ToStandardError()
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            # Whatever the locale, so that no id is unprintable.
            sys.stdout.reconfigure(encoding="utf-8")
        # As an exit instead of a sudden death, so that temporary files are removed.
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            return super().invoke(ctx)
        except DuckslopeError as error:
            failure = click.ClickException("\n".join(map(printable, str(error).split("\n"))))
            if isinstance(error, UsageError):
                raise click.UsageError(failure.message) from error
            raise failure from error
        finally:
            log.removeHandler(handler)
            signal.signal(signal.SIGTERM, previous)
