"""Recognises model files, and replaces them so that a failure loses nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.settings import Resources
from duckslope.version import FORMAT_VERSION

_USERS_OBJECTS = """
select name
from (
    select database_name, schema_name, table_name as name from duckdb_tables()
    union all select database_name, schema_name, view_name from duckdb_views()
    union all select database_name, schema_name, function_name from duckdb_functions()
    union all select database_name, schema_name, sequence_name from duckdb_sequences()
)
where database_name = 'model' and (schema_name <> 'main' or name not in (from _relations))
order by name
"""


class NotAModelError(DuckslopeError):
    """The file is something other than a model that this version can read."""


def attach_model(engine: Engine, path: Path) -> dict[str, str]:
    """Attaches a model read-only and returns its model_info."""
    if not path.exists():
        raise DuckslopeError(
            f"There is no model at {path}. Create one with: duckslope build RATINGS -o {path}"
        )
    not_a_model = NotAModelError(f"{path} is not a duckslope model. Models are made by `duckslope build`.")
    try:
        engine.attach(path, writable=False)
    except DuckslopeError as error:
        if any(sign in str(error) for sign in ("Conflicting lock", "handle conflict", "another process")):
            raise DuckslopeError(
                f"{path} is open for writing elsewhere. Close that connection, or make it read-only."
            ) from error
        if "not a valid DuckDB" in str(error) or path.is_dir():
            raise not_a_model from error
        raise NotAModelError(f"{error}. If the file is a damaged model, build it again.") from error
    try:
        info = {
            row["key"]: row["value"] for row in engine.rows("select key, value from model_info", "read it")
        }
        written_by, version = info["duckslope_version"], int(info["format_version"])
    except (DuckslopeError, KeyError, TypeError, ValueError) as error:
        raise not_a_model from error
    if version > FORMAT_VERSION:
        raise NotAModelError(
            f"{path} has format {version}, written by duckslope {written_by}; "
            f"this version reads up to format {FORMAT_VERSION}. Upgrade duckslope."
        )
    return info


def _check_replaceable(path: Path, *, force: bool) -> None:
    if path.is_dir() or (path.exists() and not path.is_file()):
        raise DuckslopeError(f"{path} is not a regular file. Give -o a file name, such as shop.duckdb.")
    if path.exists():
        with Engine(Resources()) as engine:
            try:
                attach_model(engine, path)
            except NotAModelError as error:
                if not force:
                    raise DuckslopeError(f"{error} Choose another -o, or replace it with --force.") from error
            else:
                theirs = [row["name"] for row in engine.rows(_USERS_OBJECTS, f"list what {path} holds")]
                if theirs and not force:
                    raise DuckslopeError(
                        f"{path} holds objects that duckslope did not make: {', '.join(theirs)}. "
                        "Choose another -o, or discard them with --force."
                    )
    # DuckDB would replay the log into the new file.
    if (wal := path.with_name(path.name + ".wal")).exists():
        raise DuckslopeError(
            f"{wal} holds unsaved changes to {path.name}. "
            "Open and close the database once with DuckDB to save them, or delete that log."
        )


@contextmanager
def replacing(destination: Path, *, force: bool) -> Iterator[Path]:
    """Yields a path to write, which takes the destination's place in one step if all goes well."""
    # Following a link updates the file that other programs reach through it.
    path = destination.resolve() if destination.is_symlink() else destination
    try:
        _check_replaceable(path, force=force)
        # DuckDB reads a question mark as the start of a URL's query.
        with TemporaryDirectory(
            prefix=f".{path.name.replace('?', '_')}.", suffix=".tmp", dir=path.parent
        ) as folder:
            draft = Path(folder, "model.duckdb")
            yield draft
            # Someone may have added a table in the meantime.
            _check_replaceable(path, force=force)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise DuckslopeError(
            f"Could not write {destination}: {os.strerror(error.errno or 0)}. "
            "Give -o a place in an existing folder with write access and free space."
        ) from error
