"""An open model file, and what queries need to know about it."""

import re
from pathlib import Path

from duckslope.attributes import attribute_names
from duckslope.catalog import Side
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.modelfile import attach_model
from duckslope.settings import Resources, Settings
from duckslope.workspace import Workspace


def id_text(value: object, side: Side) -> str:
    """An id as text, in which 42, 42.0 and "42" are the same."""
    if value is None or not str(value).strip():
        raise DuckslopeError(f"The {side} id is empty. Give an id as it appears in the ratings.")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


class Session:
    def __init__(self, path: Path, resources: Resources) -> None:
        self.engine = Engine(resources)
        try:
            self.info = attach_model(self.engine, path)
            self.relations = [row["name"] for row in self.engine.rows("from _relations", "read the model")]
            attributes = attribute_names(self.engine)
        except DuckslopeError:
            self.engine.close()
            raise
        # The numbered columns of a file with no header would mean nothing in print.
        self._shown = [name for name in attributes if not re.fullmatch(r"column_\d+", name)]

    def workspace(self, method: str | None = None) -> Workspace:
        settings = Settings.pick(self.info | ({"method": method} if method else {}))
        workspace = Workspace(
            self.engine, settings=settings, title=self.info["title_column"], shown_attributes=self._shown
        )
        workspace.adopt(*self.relations)
        return workspace

    def known_id(self, value: object, side: Side) -> int | str | None:
        """The id in the model's own type, or None if the model does not know it."""
        query = f"select {side}_id as id from {side}s where cast({side}_id as varchar) = ?"
        rows = self.engine.rows(query, f"look up the {side}", [id_text(value, side)])
        return rows[0]["id"] if rows else None
