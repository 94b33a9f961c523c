"""Reads inputs into a workspace: checked, typed, and with one rating for each user and item."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from duckslope.errors import DuckslopeError
from duckslope.readers import NETWORK, PAIRS, RATINGS, VISITOR, Inputs, Layout, read_cells
from duckslope.settings import MAX_RATING, InputOptions
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    from duckslope.readers.cells import Source

log = logging.getLogger("duckslope")


@dataclass(frozen=True)
class Loaded:
    file_names: list[str]
    user_type: str
    item_type: str


@dataclass(frozen=True)
class Staged:
    """Inputs parsed into scratch tables."""

    sources: list["Source"]
    # What the templates in sql/input need to read those tables.
    variables: dict[str, Any]
    profile: dict[str, Any]

    @property
    def names(self) -> str:
        return ", ".join(source.name for source in self.sources)


def stage(workspace: Workspace, inputs: Inputs, layout: Layout, options: InputOptions) -> Staged:
    """Parses all inputs, and stops at a bad row."""
    sources: list[Source] = []
    common = {"nouns": layout.nouns, "required": [role.column for role in layout.required]}
    for number, (source, cells) in enumerate(read_cells(inputs, layout, options, workspace.engine.folder)):
        if layout is RATINGS:
            log.info("%s: %s", source.name, source.description)
        sources.append(source)
        with workspace.engine.lend("cells", cells):
            workspace.adopt("cells")
            workspace.fill(
                f"input_{number}",
                "parsed_rows",
                kinds=source.kinds,
                extras=source.extras,
                file_number=number,
                **common,
            )
    variables = common | {
        "tables": [f"input_{number}" for number in range(len(sources))],
        "file_names": [source.name for source in sources],
        "options": options,
        "max_rating": MAX_RATING,
    }
    profile = workspace.rows("input_profile", **variables)[0]
    if profile["n_bad"] and not options.skip_bad_rows:
        number, line, problem = profile["first_bad"]
        others = f" ({profile['n_bad']:,} rows are bad in all)" if profile["n_bad"] > 1 else ""
        raise DuckslopeError(
            f"{sources[number].name}, line {line}: {problem}{others}. "
            "Correct the row, or leave bad rows out with --skip-bad-rows."
        )
    return Staged(sources, variables, profile)


def load_ratings(
    workspace: Workspace, inputs: Inputs, options: InputOptions, table: str, *, for_model: bool = False
) -> Loaded:
    """Fills `table` with the ratings and, for a model, `skipped_rows` with all other rows."""
    staged = stage(workspace, inputs, RATINGS, options)
    variables, profile = staged.variables, staged.profile
    if not profile["n_usable"]:
        detail = "every row is unrated or bad" if profile["n_read"] else "it has no rows of data"
        raise DuckslopeError(
            f"There are no ratings in {staged.names}: {detail}. "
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
    workspace.fill("wanted", "pair_rows", **stage(workspace, inputs, PAIRS, options).variables)


def load_visitor(workspace: Workspace, inputs: Inputs, options: InputOptions) -> None:
    """Sets the session variable that the visitor views read."""
    rows = workspace.rows("visitor_rows", **stage(workspace, inputs, VISITOR, options).variables)
    if unknown := sorted(row["item_id"] for row in rows if not row["is_known"]):
        others = f" and {len(unknown) - 1:,} more" if len(unknown) > 1 else ""
        log.warning(f"Unknown item {unknown[0]!r}{others} among the visitor's ratings: left out.")
    workspace.engine.execute(
        "set variable visitor = map(cast(? as varchar[]), cast(? as double[]))",
        "take the visitor's ratings",
        [[row["item_id"] for row in rows], [row["rating"] for row in rows]],
    )


def load_network(workspace: Workspace, inputs: Inputs | None, options: InputOptions) -> None:
    """Fills `_stated_trust`, if there is a network."""
    if inputs is None:
        return
    staged = stage(workspace, inputs, NETWORK, options.for_other_files(scale=(0, 1)))
    workspace.fill("_stated_trust", "_stated_trust", **staged.variables)
    if not (n_links := workspace.count("_stated_trust")):
        raise DuckslopeError(
            f"There are no links in {staged.names}. Give a truster and a trustee in each row."
        )
    log.info(f"{staged.names}: kept {n_links:,} of {staged.profile['n_read']:,} trust links.")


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
