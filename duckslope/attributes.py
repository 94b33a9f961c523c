"""The titles and attributes of --items."""

import logging

from duckslope.catalog import templates
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.readers import Inputs, items_layout
from duckslope.settings import InputOptions
from duckslope.staging import stage
from duckslope.workspace import Workspace

log = logging.getLogger("duckslope")

# Attributes are printed beside columns of these names.
_TAKEN = (
    "item_id other_item_id n_ratings mean_rating rank score "
    "similarity prediction because_item_id because_title is_fallback"
)


def attribute_names(engine: Engine) -> list[str]:
    """The columns of an attached model's `items` that came from --items, or that a user added."""
    columns = (row["column_name"] for row in engine.rows("describe items", "read the model"))
    return [name for name in columns if name not in templates()["items"].columns]


def load_attributes(workspace: Workspace, inputs: Inputs | None, options: InputOptions) -> None:
    """Fills `_item_attributes`, and sets the variables `attributes` and `title`."""
    if inputs is None:
        return
    staged = stage(workspace, inputs, items_layout(options), options.for_other_files())
    if len(staged.sources) > 1:
        raise DuckslopeError("--items takes one file. Join the files into one.")
    (source,) = staged.sources
    names: dict[str, str] = {}
    for column, given in source.extras.items():
        name = given
        while name.lower() in (*_TAKEN.split(), *map(str.lower, names.values())):
            name = f"item_{name}"
        names[column] = name
    if not names:
        raise DuckslopeError(f"{source.name} has only ids. Give --items a file with titles or other columns.")
    text_columns = [column for column in names if source.kinds[column] == "text" and column != "title"]
    types = workspace.rows("attribute_kinds", **staged.variables, text_columns=text_columns)[0]
    workspace.fill(
        "_item_attributes", "_item_attributes", **staged.variables, attribute_names=names, types=types
    )
    matches = workspace.rows("attribute_matches")[0]
    if not matches["n_described"]:
        raise DuckslopeError(
            f"No id in {source.name} is among the rated items, such as {matches['example']!r}. "
            "Give --items a file with the same ids as the ratings."
        )
    n_repeats = types["n_rows"] - workspace.count("_item_attributes")
    log.info(
        f"{source.name} describes {matches['n_described']:,} of {matches['n_items']:,} rated items."
        + (f" Rows replaced by a later one with the same id: {n_repeats:,}." if n_repeats else "")
    )
    workspace.update(attributes=list(names.values()), title=names.get("title"))
