"""The `duckslope` command, which only parses arguments and prints."""

import os
import signal
import sys

lazy from duckslope.cli.commands import main


def run() -> None:
    """The command as a process of its own."""
    # There is nothing to clear up yet, so Ctrl-C may simply end the process while the commands load.
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    loaded = main
    try:
        signal.signal(signal.SIGINT, handler)
        loaded(prog_name="duckslope")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except OSError as error:
        # Jobs explain their own faults, so this is standard output's. Python would try it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(f"Error: Could not write the output: {error.strerror}. Send it somewhere else.")
