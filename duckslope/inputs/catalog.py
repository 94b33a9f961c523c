"""The titles and attributes of --items."""

import logging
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
    "item_id other_item_id n_ratings mean_rating rank score "
    "similarity prediction because_item_id because_title is_fallback"
)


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
        given = _attribute_names(source.columns)
        if not (names := dict(zip(given, free_names(given.values()), strict=True))):
            raise DuckslopeError(
                f"{source.name} has only ids. Give --items a file with titles or other columns."
            )
        text_columns = [column for column in names if not source.is_typed and column != TITLE.column]
        (kinds,) = staged.rows("attribute_kinds", text_columns=text_columns)
        table = staged.store("attribute_rows", names=names, kinds=kinds)
    if n_repeats := kinds["n_rows"] - engine.count(table):
        log.info(f"{source.name}: rows replaced by a later one with the same id: {n_repeats:,}.")
    return Catalog(table, tuple(names.values()), names.get("title"), source.stored_name)


def _attribute_names(columns: Columns) -> dict[str, str]:
    return {
        role.column: "title" if role in columns.assumed else " ".join(columns.names[at].split())
        for role, at in columns.positions.items()
        if role.column != ITEM.column
    }
