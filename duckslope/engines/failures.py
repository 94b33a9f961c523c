"""DuckDB's errors as ours. It has one class for all faults of files, so this alone reads its messages."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from duckslope.errors import DuckslopeError


class ShortageError(DuckslopeError):
    """Memory or disk space ran out."""


class BusyFileError(DuckslopeError):
    """Another connection has the file open for writing."""


class ForbiddenFileError(DuckslopeError):
    """A sealed engine was asked for a file that the user did not name."""


@contextmanager
def explained(task: str) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        raise _failure(task, error) from error
    except RuntimeError as error:
        # How DuckDB 1.x reports Ctrl-C.
        if "interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise


def _failure(task: str, error: duckdb.Error) -> DuckslopeError:
    cause = str(error).split("\n\nLINE ")[0].strip()
    if isinstance(error, duckdb.OutOfMemoryException):
        return ShortageError(
            f"Could not {task}: out of memory. Raise --memory-limit, lower --threads, "
            "or give --work-dir a folder with more free space."
        )
    if isinstance(error, duckdb.PermissionException):
        return ForbiddenFileError(
            f"Could not {task}: it reaches outside the database, and duckslope opens only the files that "
            f"you name. To run a view that you trust, use DuckDB itself. ({cause})"
        )
    if re.search("No space left|quota exceeded|File too large", cause):
        return ShortageError(
            f"Could not {task}: out of disk space. "
            "Free some beside the model, or give --work-dir a folder on another disk."
        )
    if re.search("Conflicting lock|handle conflict|another process", cause):
        return BusyFileError(
            f"Could not {task}: it is open for writing elsewhere. "
            "Close that connection, or make it read-only."
        )
    return DuckslopeError(f"Could not {task}: {cause}")
