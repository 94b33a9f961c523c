"""The titles and attributes of --items."""

import logging
import re
from collections.abc import Iterable

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Catalog
from duckslope.inputs.layouts import ITEM, TITLE, items_layout
from duckslope.inputs.roles import Columns
from duckslope.inputs.sources import Inputs
from duckslope.inputs.staging import staging
from duckslope.settings import InputOptions

log = logging.getLogger("duckslope")

# Attributes are printed beside columns of these names.
_TAKEN = (
    "item_id other_item_id n_ratings mean_rating is_new is_available rank score "
    "similarity prediction because_item_id because_title is_fallback"
)
# The columns of movies.dat, alone or in the zip of MovieLens 1M or 10M.
_MOVIES = ("item_id", "title", "genres")
# Types that DuckDB 1.x cannot read, each with the nearest one that it can.
_NEWER_TYPES = {"TIMESTAMPTZ_NS": "TIMESTAMPTZ", "TIME_NS": "TIME", "VARIANT": "JSON", "GEOMETRY": "VARCHAR"}
# A type ends where a field or the whole does. Quoted names and labels are passed over.
_NEWER_TYPE = rf"""("[^"]*"|'[^']*')|\b({"|".join(_NEWER_TYPES)})(?:\('[^']*'\))?(?=[,)\[]|$)"""


def free_names(names: Iterable[str]) -> list[str]:
    """Each name, with `item_` before it for as long as duckslope or an earlier column uses it."""
    taken, free = set(_TAKEN.split()), []
    for given in names:
        name = given
        while name.lower() in taken:
            name = f"item_{name}"
        taken.add(name.lower())
        free.append(name)
    return free


def read_catalog(
    engine: Engine, inputs: Inputs | None, options: InputOptions, remembered: InputOptions | None = None
) -> Catalog | None:
    if inputs is None:
        return None
    earlier = options.over(remembered)
    with staging(engine, inputs, items_layout(earlier), options.for_other_files(), earlier) as staged:
        if len(staged.sources) > 1:
            raise DuckslopeError("--items takes one file. Join the files into one.")
        (source,) = staged.sources
        given = _attribute_names(source.columns, source.name)
        if not (names := dict(zip(given, free_names(given.values()), strict=True))):
            raise DuckslopeError(
                f"{source.name} has only ids. Give --items a file with titles or other columns."
            )
        for column, name in names.items():
            if name != given[column]:
                log.info(f"{source.name}: the column {given[column]} is kept as {name}.")
        text_columns = [column for column in names if not source.is_typed and column != TITLE.column]
        (kinds,) = staged.rows("attribute_kinds", text_columns=text_columns)
        types = {column: str(kind) for column, kind in engine.columns(staged.checked).items()}
        casts = {column: kind for column in names if (kind := _portable(types[column])) != types[column]}
        table = staged.store("attribute_rows", names=names, kinds=kinds, casts=casts)
    if n_repeats := kinds["n_rows"] - engine.count(table):
        log.info(f"{source.name}: rows replaced by a later one with the same id: {n_repeats:,}.")
    return Catalog(table, tuple(names.values()), names.get("title"), source.stored_name)


def _portable(sql_type: str) -> str:
    return re.sub(_NEWER_TYPE, lambda match: match[1] or _NEWER_TYPES[match[2]], sql_type)


def _attribute_names(columns: Columns, source: str) -> dict[str, str]:
    names = list(columns.names)
    if not columns.has_header and len(names) == len(_MOVIES) and re.search(r"movies\.dat|ml-1", source):
        names = list(_MOVIES)
    return {
        role.column: "title" if role in columns.assumed else " ".join(names[at].split())
        for role, at in columns.positions.items()
        if role.column != ITEM.column
    }
