"""The `duckslope` command, which only parses arguments and prints."""

from duckslope.cli.commands import main

__all__ = ["main"]
