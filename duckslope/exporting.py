"""Writes the lists as files, for systems that cannot read DuckDB or must not see the ratings."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from duckslope.errors import DuckslopeError
from duckslope.loading import id_types
from duckslope.rendering import quoted
from duckslope.settings import checked, one_of
from duckslope.spreadsheets import FORMULA, NEGATIVE_NUMBER
from duckslope.workspace import Workspace

FILE_FORMATS = ("parquet", "csv")
_RELATIONS = ("recommendations", "similar_items", "popular_items")


def export(workspace: Workspace, folder: Path, file_format: str) -> list[Path]:
    checked("format", file_format, one_of(*FILE_FORMATS))
    guard = {"formula": FORMULA, "number": NEGATIVE_NUMBER} if file_format == "csv" else None
    types = id_types(workspace, "ratings")
    names = [f"{relation}.{file_format}" for relation in _RELATIONS]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # So that a failure leaves the last export whole.
        with TemporaryDirectory(prefix=".duckslope-", dir=folder) as drafts:
            for relation, name in zip(_RELATIONS, names, strict=True):
                select = workspace.sql("exported", relation=relation, guard=guard, **types)
                target = quoted(Path(drafts, name).absolute())
                workspace.engine.execute(
                    f"copy ({select}\n) to {target} (format {file_format})", f"write {name}"
                )
            return [Path(drafts, name).replace(folder / name) for name in names]
    except OSError as error:
        raise DuckslopeError(
            f"Could not write to {folder}: {os.strerror(error.errno or 0)}. "
            "Give a folder with write access and free space."
        ) from error
