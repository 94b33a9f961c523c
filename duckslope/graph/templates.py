"""What the templates declare in their headers. docs/development.md describes the fields."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from duckslope.sql_folder import METHOD_NAMES, SQL_FOLDER

Side = Literal["user", "item"]
Scope = Literal["live", "filtered", "turn", "visitor", "block", "batch"]

# The method whose prediction every other falls back to, and is judged beside.
FALLBACK = "baseline"

# Where each scope looks for a step, the most particular folder first.
_SCOPE_FOLDERS = {
    "live": ["live"],
    "filtered": ["filtered", "live"],
    "turn": ["turn", "live"],
    "visitor": ["visitor", "live"],
    "block": ["block", "live"],
    "batch": ["batch", "block", "live"],
}
# What a model needs for the relations in these folders of sql/ to exist.
_FOLDER_NEEDS = {
    **dict.fromkeys(("trust", "fraud", "methods", "predictions", "factors"), "ratings"),
    "events": "events",
}
# A file with this in its name stands for one relation for each method.
_EACH_METHOD = "METHOD"


@dataclass(frozen=True)
class Method:
    """A way to predict ratings. Its template selects the votes, which also explain a prediction."""

    name: str
    summary: str
    side: Side = "user"
    source_kind: Side | None = None
    statistics: Sequence[str] = ()
    shrunk: bool = False
    ranked: bool = False
    costly: bool = False
    signals: Mapping[str, float] = field(default_factory=dict)
    # What it blends instead in a model that has not fitted one of those.
    unfitted_signals: Mapping[str, float] = field(default_factory=dict)
    # The template of its views, and one that explains it if its votes do not.
    view: str = "method_predictions"
    reasons: str | None = None
    # The function of graph/fitting.py that fits it, and the relations that hold the result.
    fit: str | None = None
    learns: Sequence[str] = ()

    def __str__(self) -> str:
        return self.name

    @property
    def voters(self) -> list[Method]:
        """The methods whose votes make up a prediction: itself, or those that it blends."""
        return [methods()[name] for name in self.signals if name in methods()] or [self]


@dataclass(frozen=True)
class Relation:
    """One SELECT, with its columns and the parameters that it takes."""

    name: str
    path: Path
    summary: str
    materialized: Literal["table", "view", "scratch", "step"] = "step"
    parameters: Sequence[str] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)
    key: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    scope: Scope = "live"
    blocks: str | None = None
    pairwise: bool = True
    dense: bool = False
    optional: bool = False
    needs: Sequence[str] = ()
    needs_filter: Sequence[str] = ()
    # The method that it states, or is the view of.
    method: Method | None = None

    @property
    def is_in_model(self) -> bool:
        return self.materialized in ("table", "view")

    @property
    def schema(self) -> str:
        return "internal" if self.path.parent.name == "steps" else "main"

    @property
    def name_in_model(self) -> str:
        """With no database in it, so that the file can be attached under any alias."""
        return self.name if self.schema == "main" else f"{self.schema}.{self.name}"


@cache
def _paths() -> dict[str, Path]:
    """Each template by name or, if it depends on the scope or the engine, by folder and name."""
    found = {}
    for path in sorted(SQL_FOLDER.rglob("*.sql")):
        if path.parent.parent.name in ("scopes", "engines"):
            found[f"{path.parent.name}/{path.stem}"] = path
        elif _EACH_METHOD in path.stem:
            found |= {path.stem.replace(_EACH_METHOD, method): path for method in METHOD_NAMES}
        elif path.parent.name != "macros":
            found[path.stem] = path
    return found


@cache
def _read(entry: str) -> Relation:
    path, name = _paths()[entry], entry.rpartition("/")[2]
    source = path.read_text(encoding="utf-8")
    header = tomllib.loads(source[len("{#") : source.index("#}")])
    if "method" in header:
        header["method"] = Method(name, header["summary"], **header["method"])
    if _EACH_METHOD in path.stem:
        method = methods()[name.removeprefix(path.stem.partition(_EACH_METHOD)[0])]
        summary = header["summary"].replace(_EACH_METHOD, method.name)
        header |= {"method": method, "summary": f"{summary} {method.name}: {method.summary}"}
        header["needs"] = [*header.get("needs", ()), *_read(method.name).needs]
    if need := _FOLDER_NEEDS.get(path.relative_to(SQL_FOLDER).parts[0]):
        header["needs"] = [*header.get("needs", ()), need]
    like, without = header.pop("like", None), header.pop("without", ())
    found = Relation(name, path, **header)
    if like is None:
        return found
    columns = {column: text for column, text in _read(like).columns.items() if column not in without}
    return replace(found, key=found.key or _read(like).key, columns=columns)


def relation(name: str, scope: Scope = "live", dialect: str = "duckdb") -> Relation:
    entries = (f"{folder}/{name}" for folder in (dialect, *_SCOPE_FOLDERS[scope]))
    return _read(next((entry for entry in entries if entry in _paths()), name))


def all_relations() -> list[Relation]:
    return [_read(entry) for entry in _paths()]


@cache
def model_relations() -> dict[str, Relation]:
    return {found.name: found for found in all_relations() if found.is_in_model}


@cache
def methods(built_with: str | None = None) -> dict[str, Method]:
    """All methods, or those of a model that was built with one, as they are there."""
    if built_with is None:
        return {name: method for name in METHOD_NAMES if (method := _read(name).method)}
    own, found = methods()[built_with].voters, {}
    for name, method in methods().items():
        if all(voter in own for voter in method.voters if voter.fit):
            found[name] = method
        elif method.unfitted_signals:
            found[name] = replace(method, signals=method.unfitted_signals)
    return found
