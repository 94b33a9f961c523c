"""The errors that a user is meant to read."""


class DuckslopeError(Exception):
    """Bad data or a failed job. The message names the cause and, where there is one, the fix."""


class UsageError(DuckslopeError, ValueError):
    """An unknown option, or a value that an option cannot take."""
