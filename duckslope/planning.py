"""Decides, before any pair is computed, which pair statistics are worth storing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from duckslope.catalog import Side, methods
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.rendering import Shape
from duckslope.workspace import Workspace

# About a gigabyte in memory. Past it, pairs are computed where they are needed.
MAX_STORED_PAIRS = 25_000_000
# Rows of pair work that take two cores about half a minute.
AFFORDABLE_WORK = 2_000_000_000


def _overall(engine: Engine) -> dict[str, Any]:
    return engine.rows("from _overall", "read the model's size")[0]


def _pairs_fit(overall: dict[str, Any], side: Side) -> bool:
    ordered_pairs: int = min(overall[f"n_{side}s"] ** 2, overall[f"{side}_pair_work"])
    return ordered_pairs <= 2 * MAX_STORED_PAIRS


def plan_model(workspace: Workspace) -> None:
    """Sets the shape for a model file, whose item pairs are stored if they fit."""
    workspace.require("_overall")
    overall = _overall(workspace.engine)
    if not overall["n_trusted"]:
        raise DuckslopeError(
            "The trust settings leave no ratings to learn from. Lower --min-trust, or use --unvoted keep."
        )
    sizes = {name: overall[name] for name in ("weighted", "n_users", "n_items", "n_trusted", "low", "high")}
    workspace.update(shape=Shape(**sizes, stores_item_pairs=_pairs_fit(overall, "item")))


def is_affordable(workspace: Workspace, method_name: str) -> bool:
    """Whether the method scores a test set in reasonable time."""
    method, overall = methods()[method_name], _overall(workspace.engine)
    work = overall[f"{method.blocks}_pair_work"] if method.statistics else 0
    if method.costly:
        # Each pair of ratings goes on to the neighbour's test items, a quarter of a typical profile.
        work *= overall["item_pair_work"] / overall["n_trusted"] / 4
    return bool(work <= AFFORDABLE_WORK)


def plan_batch(workspace: Workspace, method_names: Iterable[str], *, has_item_pairs: bool = False) -> None:
    """Sets the shape for predicting the pairs in `wanted` with these methods."""
    plan_model(workspace)
    overall = _overall(workspace.engine)
    chosen = [methods()[name] for name in method_names]

    def is_worth_storing(side: Side) -> bool:
        if not _pairs_fit(overall, side) or not any(m.blocks == side and m.statistics for m in chosen):
            return False
        # Storing computes half of all pairs; not storing computes every pair of the wanted keys.
        wanted_work: int = sum(block.n_rows for block in workspace.blocks(side, every=False))
        return bool(wanted_work > 0.6 * overall[f"{side}_pair_work"])

    shape = replace(
        workspace.variables["shape"],
        stores_item_pairs=has_item_pairs or is_worth_storing("item"),
        stores_user_pairs=is_worth_storing("user"),
        statistics=tuple(sorted({name for method in chosen for name in method.statistics})),
    )
    workspace.update(shape=shape)
