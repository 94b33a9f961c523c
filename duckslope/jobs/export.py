"""Writes the lists as files, for systems that cannot read DuckDB or must not see the ratings."""

import logging
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from duckslope.errors import DuckslopeError
from duckslope.graph.run import Run
from duckslope.jobs.session import Session
from duckslope.quoting import quoted
from duckslope.settings import checked, one_of
from duckslope.spreadsheets import FORMULA, NEGATIVE_NUMBER

log = logging.getLogger("duckslope")

FILE_FORMATS = ("parquet", "csv")
# A row that rests on fewer users could show what one of them rated.
MIN_USERS = 5
# The columns of each file, and the one that has a title. because_item_id would tell what a user liked.
_FILES = {
    "recommendations": (("user_id", "rank", "item_id", "score", "is_fallback"), "item_id"),
    "similar_items": (("item_id", "rank", "other_item_id", "similarity"), "other_item_id"),
    "popular_items": (("rank", "item_id", "score"), "item_id"),
    "trending_items": (("rank", "item_id", "score"), "item_id"),
    "bought_together": (("item_id", "rank", "other_item_id", "n_baskets", "lift"), "other_item_id"),
    "buy_again": (("user_id", "rank", "item_id", "score"), "item_id"),
}
_PERSONAL = ("recommendations", "buy_again")


def export(session: Session, folder: Path, file_format: str, *, personal: bool) -> list[Path]:
    checked("format", file_format, one_of(*FILE_FORMATS))
    names = [name for name in _FILES if session.file.has(name)]
    if personal:
        run = session.public
        tables = {name: run.table(name) for name in names}
    else:
        _refuse_earlier_lists(folder)
        run = session.whole
        tables = {
            name: run.store(f"public_{name}", min_users=MIN_USERS) for name in names if name not in _PERSONAL
        }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # So that a failure leaves the last export whole.
        with TemporaryDirectory(prefix=".duckslope-", dir=folder) as drafts:
            written = [
                Path(shutil.move(_write(run, name, table, file_format), drafts))
                for name, table in tables.items()
            ]
            return [path.replace(folder / path.name) for path in written]
    except OSError as error:
        raise DuckslopeError(
            f"Could not write to {folder}: {os.strerror(error.errno or 0)}. "
            "Give a folder with write access and free space."
        ) from error
    finally:
        run.engine.drop(*(() if personal else tables.values()))


def _refuse_earlier_lists(folder: Path) -> None:
    for path in (folder / f"{name}.{file_format}" for name in _PERSONAL for file_format in FILE_FORMATS):
        if os.path.lexists(path):
            raise DuckslopeError(
                f"{path} would stay beside a public export, and each user's list is personal data. "
                "Delete it or choose another folder. To write the users' lists too, give --personal."
            )


def _write(run: Run, name: str, table: str, file_format: str) -> Path:
    """Into the engine's folder, since it can reach no other."""
    (names, listed), types = _FILES[name], run.engine.columns(table)
    guard = {"formula": FORMULA, "number": NEGATIVE_NUMBER} if file_format == "csv" else None
    columns = {column: types[column].id == "varchar" for column in names}
    rows = run.sql("exported", rows=table, columns=columns, listed=listed, guard=guard)
    path = run.engine.folder / f"{name}.{file_format}"
    run.engine.execute(f"copy ({rows}\n) to {quoted(path)} (format {file_format})", f"write {path.name}")
    return path
