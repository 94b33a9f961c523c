"""Reads inputs into a workspace: checked, typed, and with one rating for each user and item."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from duckslope.errors import DuckslopeError
from duckslope.readers import NETWORK, PAIRS, RATINGS, Inputs, Layout, read_cells
from duckslope.settings import MAX_RATING, InputOptions
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    from duckslope.readers.cells import Cells

log = logging.getLogger("duckslope")


@dataclass(frozen=True)
class Loaded:
    file_names: list[str]
    user_type: str
    item_type: str


def _parse(workspace: Workspace, cells: "Cells", layout: Layout, table: str, file_number: int) -> None:
    with workspace.engine.lend("cells", cells.table):
        workspace.adopt("cells")
        workspace.fill(table, "parsed_rows", kinds=cells.kinds, file_number=file_number, nouns=layout.nouns)


def _stage(
    workspace: Workspace, inputs: Inputs, layout: Layout, options: InputOptions
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Parses all inputs and stops at a bad row. Returns the input templates' variables and the profile."""
    names: list[str] = []
    tables: list[str] = []
    for file_number, cells in enumerate(read_cells(inputs, layout, options, workspace.engine.folder)):
        if layout is RATINGS:
            log.info("%s: %s", cells.name, cells.description)
        names.append(cells.name)
        tables.append(f"input_{file_number}")
        _parse(workspace, cells, layout, tables[-1], file_number)
    variables = {
        "tables": tables,
        "file_names": names,
        "options": options,
        "max_rating": MAX_RATING,
        "nouns": layout.nouns,
    }
    profile = workspace.rows("input_profile", **variables)[0]
    if profile["n_bad"] and not options.skip_bad_rows:
        file_number, line, problem = profile["first_bad"]
        others = f" ({profile['n_bad']:,} rows are bad in all)" if profile["n_bad"] > 1 else ""
        raise DuckslopeError(
            f"{names[file_number]}, line {line}: {problem}{others}. "
            "Correct the row, or leave bad rows out with --skip-bad-rows."
        )
    return variables, profile


def load_ratings(
    workspace: Workspace, inputs: Inputs, options: InputOptions, table: str, *, for_model: bool = False
) -> Loaded:
    """Fills `table` with the ratings and, for a model, `skipped_rows` with all other rows."""
    variables, profile = _stage(workspace, inputs, RATINGS, options)
    if not profile["n_usable"]:
        detail = "every row is unrated or bad" if profile["n_read"] else "it has no rows of data"
        raise DuckslopeError(
            f"There are no ratings in {', '.join(variables['file_names'])}: {detail}. "
            "Give a file with a user, an item and a rating in each row."
        )
    types = {
        f"{side}_type": "bigint" if profile[f"integer_{side}s"] else "varchar" for side in ("user", "item")
    }
    workspace.fill("superseded", "superseded_rows", **variables, **types)
    workspace.fill(table, "ratings", **variables, **types, sorted=for_model)
    if for_model:
        workspace.fill("skipped_rows", "skipped_rows", **variables)
    _report(profile, workspace.count("superseded"))
    workspace.drop(*variables["tables"], "superseded")
    return Loaded(variables["file_names"], **types)


def load_pairs(workspace: Workspace, inputs: Inputs, options: InputOptions) -> None:
    """Fills `wanted` with the user and item of each row."""
    variables, _ = _stage(workspace, inputs, PAIRS, options)
    workspace.fill("wanted", "pair_rows", **variables)


def load_network(workspace: Workspace, inputs: Inputs | None, options: InputOptions) -> None:
    """Fills `_stated_trust`, if there is a network."""
    if inputs is None:
        return
    # The column options describe the ratings, not this file.
    own_options = InputOptions(scale=(0, 1), encoding=options.encoding, skip_bad_rows=options.skip_bad_rows)
    variables, profile = _stage(workspace, inputs, NETWORK, own_options)
    workspace.fill("_stated_trust", "_stated_trust", **variables)
    names = ", ".join(variables["file_names"])
    if not workspace.count("_stated_trust"):
        raise DuckslopeError(f"There are no links in {names}. Give a truster and a trustee in each row.")
    log.info(f"{names}: kept {workspace.count('_stated_trust'):,} of {profile['n_read']:,} trust links.")


def _report(profile: dict[str, Any], n_superseded: int) -> None:
    skipped = {
        "not rated": profile["n_read"] - profile["n_usable"] - profile["n_bad"],
        "replaced by a later rating": n_superseded,
        "bad": profile["n_bad"],
    }
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items() if count)
    n_kept = profile["n_usable"] - n_superseded
    log.info(f"Kept {n_kept:,} of {profile['n_read']:,} rows" + (f"; skipped {reasons}." if reasons else "."))
    if profile["n_overvoted"]:
        log.info(f"Rows with more helpful votes than votes, counted as ratio 1: {profile['n_overvoted']:,}.")
