"""Opens a model file as data: nothing in it can reach another file, or be run as a statement."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from duckslope.engines import Engine
from duckslope.engines.failures import BusyFileError, ShortageError
from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.rendering import select
from duckslope.graph.templates import relation
from duckslope.quoting import identifier
from duckslope.settings import InputOptions, ListRules, Settings, StoredScale
from duckslope.store import format_1
from duckslope.version import FORMAT_VERSION

# A schema and a name.
Place = tuple[str, str]


class NotAModelError(DuckslopeError):
    """The file is something other than a model that this version can read."""


@dataclass(frozen=True)
class ModelFile:
    """A model that is attached, read-only, to a sealed engine."""

    engine: Engine
    path: Path
    alias: str
    info: Mapping[str, str]
    version: int
    settings: Settings
    # Whether each of its tables and views is a table or a view.
    kinds: Mapping[Place, str]
    # The columns of each relation that duckslope made, and the digests of its comments.
    made: Mapping[Place, list[str]]
    comment_digests: frozenset[str]

    def place(self, name: str) -> Place:
        return _place(name, self.version)

    def has(self, name: str) -> bool:
        return self.place(name) in self.made and self.place(name) in self.kinds

    @property
    def inputs(self) -> list[str]:
        """Which of ratings and events it was built from."""
        return [name for name in ("ratings", "events") if self.place(name) in self.made]

    @property
    def own_item_columns(self) -> Collection[str]:
        """The columns of `items` that duckslope works out."""
        return format_1.ITEM_COLUMNS if self.version == 1 else relation("items").columns

    def table(self, name: str) -> str:
        """Where one of our tables is. A view in its place is never read."""
        if self.kinds.get(self.place(name)) != "table":
            raise _altered(self.path, name)
        return identifier(self.alias, *self.place(name))

    def input_options(self) -> InputOptions:
        """Those of the build, with the model's scale."""
        has_scale = "ratings" in self.inputs
        ends = self.engine.rows(f"from {self.table('overall')}", "read the scale") if has_scale else []
        try:
            scale = StoredScale(float(ends[0]["low"]), float(ends[0]["high"])) if has_scale else None
            return InputOptions.pick(json.loads(self.info["input_options"]) | {"scale": scale})
        except (LookupError, TypeError, ValueError) as error:
            raise _altered(self.path, "model_info") from error

    def rules(self) -> ListRules:
        """As text alone: whoever runs the condition must check it first."""
        try:
            limit = json.loads(self.info.get("max_per") or "null")
            return ListRules(self.info.get("available"), limit).over(ListRules())
        except (TypeError, ValueError, UsageError) as error:
            raise _altered(self.path, "model_info") from error

    def sources(self) -> tuple[str, ...]:
        try:
            return tuple(map(str, json.loads(self.info["sources"])))
        except (KeyError, TypeError, ValueError) as error:
            raise _altered(self.path, "model_info") from error


def require_file(path: Path) -> None:
    if not path.exists():
        raise DuckslopeError(
            f"There is no model at {path}. Create one with: duckslope build RATINGS -o {path}"
        )


def attach_database(
    engine: Engine, path: Path, alias: str, *, files: Iterable[str | Path] = (), folders: Iterable[Path] = ()
) -> None:
    """Attaches a DuckDB file, after which the engine reaches only it and these `files` and `folders`."""
    require_file(path)
    try:
        engine.attach_sealed(path, alias, files=files, folders=folders)
    except BusyFileError, ShortageError:
        raise
    except DuckslopeError as error:
        raise NotAModelError(
            f"{path} is not a duckslope model, or is damaged. Models are made by `duckslope build`."
        ) from error


def open_model(
    engine: Engine, path: Path, alias: str, *, files: Iterable[str | Path] = (), folders: Iterable[Path] = ()
) -> ModelFile:
    attach_database(engine, path, alias, files=files, folders=folders)
    listed = engine.rows(select("file_relations", database=alias), f"read {path}")
    kinds = {(row["schema_name"], row["name"]): row["kind"] for row in listed}
    for row in listed:
        if row["changes_settings"]:
            raise NotAModelError(
                f"The view {row['name']} in {path} would make DuckDB write a log, so the file is not opened. "
                "Drop that view, or build the model again."
            )

    def rows(name: str, version: int) -> list[dict[str, str]]:
        if kinds.get(place := _place(name, version)) != "table":
            raise LookupError(name)
        return engine.rows(f"from {identifier(alias, *place)}", f"read {path}")

    try:
        info = {row["key"]: row["value"] for row in rows("model_info", FORMAT_VERSION)}
        written_by, version = info["duckslope_version"], int(info["format_version"])
        if version > FORMAT_VERSION:
            raise NotAModelError(
                f"{path} has format {version}, written by duckslope {written_by}; "
                f"this version reads up to format {FORMAT_VERSION}. Upgrade duckslope."
            )
        manifest = rows("relations", version)
        made = {(row.get("schema_name", "main"), row["name"]): list(row["column_names"]) for row in manifest}
        digests = frozenset(digest for row in manifest for digest in row.get("comment_digests", ()))
        settings = Settings.pick(info)
    except UsageError as error:
        raise _altered(path, "model_info") from error
    except (LookupError, TypeError, ValueError) as error:
        raise NotAModelError(
            f"{path} is not a duckslope model. Models are made by `duckslope build`."
        ) from error
    return ModelFile(
        engine, path, alias, info, version, settings, kinds, made, digests or format_1.COMMENT_DIGESTS
    )


def _place(name: str, version: int) -> Place:
    schema = relation(name).schema
    return ("main", format_1.internal_name(name)) if version == 1 and schema == "internal" else (schema, name)


def _altered(path: Path, name: str) -> NotAModelError:
    return NotAModelError(
        f"In {path}, {name} is not the table that duckslope wrote. Restore it, or build the model again."
    )
