"""What users have added to a model file, which must outlive a refresh."""

import logging
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import duckdb

from duckslope.engines.failures import ShortageError
from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.graph.templates import model_relations, relation
from duckslope.quoting import identifier, quoted
from duckslope.store.manifest import comment_digest
from duckslope.store.modelfile import ModelFile

log = logging.getLogger("duckslope")

# Their rows stand for lasting things, so a column that is added to them can follow its rows.
_EXTENSIBLE = ("ratings", "users", "items")
Row = dict[str, Any]


@dataclass(frozen=True)
class Additions:
    file: ModelFile
    # Rows of sql/refresh/file_objects.sql: the user's own objects, then what they added to our relations.
    objects: list[Row]
    indexes: list[Row]
    columns: list[Row]
    comments: list[Row]
    # Whether no byte of the old relations may stay in the file.
    must_scrub: bool

    @classmethod
    def of(cls, file: ModelFile, *, must_scrub: bool = False) -> Self:
        additions = cls(file, [], [], [], [], must_scrub)
        for row in file.engine.rows(select("file_objects", database=file.alias), "list what the model holds"):
            place = row["schema_name"], row["relation"]
            our_columns = file.made.get(place)
            if row["kind"] == "table" and place in file.made and _is_our_view(place):
                our_columns = None
            if row["comment"] and (
                our_columns is None or comment_digest(row["comment"]) not in file.comment_digests
            ):
                additions.comments.append(row)
            if our_columns is None and row["kind"] != "column":
                additions.objects.append(row)
            elif row["kind"] == "index":
                additions.indexes.append(row)
            elif (
                our_columns is not None and row["kind"] == "column" and row["object_name"] not in our_columns
            ):
                additions.columns.extend([row] * (file.kinds[place] == "table"))
        return additions

    @property
    def names(self) -> str:
        listed = [row["label"] for row in (*self.objects, *self.indexes, *self.columns)]
        commented = (row for row in self.comments if (row["schema_name"], row["relation"]) in self.file.made)
        return ", ".join([*listed, *(f"a comment on {row['label']}" for row in commented)])

    def check(self) -> None:
        """Refuses, before any work, what a refresh would lose."""
        if stray := [row["label"] for row in self.columns if row["relation"] not in _EXTENSIBLE]:
            raise DuckslopeError(
                f"A refresh would lose the added column {', '.join(stray)}, "
                "since that table is computed again. Move it to a table of your own, and drop it."
            )
        for row in self.columns:
            if row["object_name"].lower() in relation(row["relation"]).columns:
                raise DuckslopeError(
                    f"Your column {row['label']} has a name that duckslope needs. Rename it."
                )

    def check_names(self, required: Collection[str]) -> None:
        """Refuses an object of the user's with the name of a `required` relation, or of an optional one."""
        needed = {
            (found.schema, name)
            for name, found in model_relations().items()
            if name in required or found.optional
        }
        for row in self.objects:
            if (
                row["kind"] in ("table", "view")
                and (row["schema_name"].lower(), row["relation"].lower()) in needed
            ):
                raise DuckslopeError(
                    f"Your {row['kind']} {row['label']} has a name that duckslope needs. Rename it."
                )

    def copy_objects(self, draft: Path) -> None:
        """Copies the user's objects to the database `model`, row by row, so that nothing else lingers."""
        if not self.objects:
            return
        engine, task = self.file.engine, "keep your own tables and views"
        # DuckDB copies only whole databases, so ours are dropped from a copy of the file.
        copy = shutil.copyfile(self.file.path, draft.with_name("copy.duckdb"))
        engine.attach(copy, "copy", mode="read_write")
        ours = {place: kind for place, kind in self.file.kinds.items() if place in self.file.made}
        engine.execute("".join(f"drop {kind} {identifier('copy', *at)};" for at, kind in ours.items()), task)
        try:
            engine.execute("copy from database copy to model; detach copy", task)
        except DuckslopeError as error:
            if not isinstance(error.__cause__, duckdb.ConstraintException):
                raise
            if self.must_scrub:
                raise DuckslopeError(
                    "DuckDB cannot copy your tables because of their foreign keys, and without that the "
                    "user's id could stay in the file. Make them again without those keys, or move them out."
                ) from error
            # The copy has them whole, though its free blocks still hold what was dropped.
            engine.execute("detach copy; detach model", task)
            engine.attach(copy.replace(draft), "model", mode="read_write")

    def restore_columns(self) -> None:
        engine = self.file.engine
        for name in {row["relation"]: None for row in self.columns}:
            made = {column.lower() for column in engine.columns(name)}
            added = [row for row in self.columns if row["relation"] == name]
            for row in added:
                if row["object_name"].lower() in made:
                    log.warning(f"Your column {row['label']} now has the values of --items.")
            if not (kept := [row for row in added if row["object_name"].lower() not in made]):
                continue
            names, key = [row["object_name"] for row in kept], relation(name).key
            joined = select(
                "with_added_columns", table=name, previous=self.file.table(name), key=key, names=names
            )
            engine.execute(f"create or replace table {name} as\n{joined}", f"keep your columns of {name}")
            for row in kept:
                if row["sql"]:
                    column, default = identifier(row["object_name"]), duckdb.SQLExpression(row["sql"])
                    self._define(f"alter table {name} alter {column} set default {default}", row)

    def restore_the_rest(self) -> None:
        """Indexes on our tables, the bindings of views, and comments."""
        for index in self.indexes:
            if not self._define(index["sql"], index):
                log.warning(f"Your index {index['label']} no longer fits its table, and is left out.")
        # DuckDB 1.x refuses a view whose columns have changed type since it was made. A view may read one
        # that comes later, so go round for as long as more of them succeed.
        views = [row for row in self.objects if row["kind"] == "view"]
        while (failed := [v for v in views if not self._define(_replacing(v["sql"]), v)]) != views:
            views = failed
        for row in self.comments:
            path = [row["relation"]] * (row["kind"] == "column") + [row["object_name"]]
            target = identifier(row["schema_name"], *path)
            self._define(f"comment on {row['kind']} {target} is {quoted(row['comment'])}", row)

    def _define(self, statement: str, row: Row) -> bool:
        """Runs one definition, as DuckDB has printed it from its catalogue, if it is no more than that."""
        try:
            (parsed,) = duckdb.extract_statements(statement)
            if parsed.type not in (duckdb.StatementType.CREATE, duckdb.StatementType.ALTER):
                return False
            self.file.engine.execute(statement, f"keep {row['label']}")
        except ShortageError:
            raise
        except DuckslopeError, duckdb.Error, ValueError:
            return False
        return True


def _is_our_view(place: tuple[str, str]) -> bool:
    found = model_relations().get(place[1])
    return found is not None and (found.schema, found.materialized) == (place[0], "view")


def _replacing(create: str) -> str:
    return create.replace("CREATE", "CREATE OR REPLACE", 1)
