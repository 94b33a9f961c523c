"""Estimates a job's time and disk space before they are spent, and refuses a job that does not fit.

Work is counted in rows of pair work. The factors come from profiles of benchmarks/scale.py.
"""

import logging
import math
import shutil
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from duckslope.catalog import Template, methods, voters
from duckslope.errors import DuckslopeError
from duckslope.rendering import LIST_LENGTH
from duckslope.workspace import Workspace

log = logging.getLogger("duckslope")

ROWS_PER_THREAD_HOUR = 25_000_000 * 3600
# Rows of work, by the advice that would save most of them.
Work = Mapping[str, float]


def read_overall(workspace: Workspace) -> dict[str, Any]:
    workspace.require("_overall")
    return workspace.engine.rows(f"from {workspace.table('_overall')}", "read the model's size")[0]


def method_work(overall: Mapping[str, Any], voter: Template, share_of_items: float) -> float:
    """The rows that a method goes through to predict that share of the items for every user."""
    pairs: float = overall[f"{voter.blocks}_pair_work"] if voter.statistics else 0
    # Each pair of ratings goes on to the neighbour's items.
    onward = overall["item_pair_work"] / overall["n_trusted"] * share_of_items
    return pairs * (max(1, onward) if voter.costly else 1)


def list_work(workspace: Workspace, *, by_prediction: bool) -> Work:
    overall, settings = read_overall(workspace), workspace.variables["settings"]
    history = workspace.rows("history_sizes")[0]
    work = {
        "Use fewer ratings": 150 * overall["n_trusted"] + 16 * LIST_LENGTH * overall["n_users"],
        "Lower --max-history": 200 * history["n_ratings"] + 4 * history["n_pairs"],
    }
    if by_prediction:
        chosen = voters(methods()[settings.method])
        work["Use --rank-by score"] = overall["n_users"] * (
            20 * overall["n_items"] + overall["n_trusted"] * len(chosen)
        ) + sum(method_work(overall, voter, 1) for voter in chosen)
    return work


def check_model(workspace: Workspace, folder: Path) -> None:
    """For a whole model, which is being written in `folder`."""
    overall, settings = read_overall(workspace), workspace.variables["settings"]
    pair_work = overall["item_pair_work"] if workspace.variables["shape"].stores_item_pairs else 0
    n_pairs = min(pair_work, overall["n_items"] ** 2) // 2
    n_listed = (overall["n_users"] + 2 * overall["n_items"]) * min(LIST_LENGTH, overall["n_items"])
    _check_space(
        workspace, folder, 40 * overall["n_trusted"] + 14 * n_pairs + 20 * n_listed, overall["n_trusted"]
    )
    work = Counter(list_work(workspace, by_prediction=settings.rank_by == "prediction"))
    work.update(
        {"Use fewer ratings": pair_work, "Use --hops 1": 2 * overall["user_pair_work"] * (settings.hops > 1)}
    )
    check_time(workspace, work)


def check_time(workspace: Workspace, work: Work) -> None:
    """An evaluation's variable `repeats` says how many rounds of such work to allow for."""
    if workspace.engine.cluster():
        # A cluster's speed is unknown, and may change as it runs.
        return
    rows = sum(work.values()) * workspace.variables.get("repeats", 1)
    hours = rows / ROWS_PER_THREAD_HOUR / workspace.engine.setting("threads")
    limit = workspace.engine.resources.max_hours
    duration = f"{hours:,.1f} hours" if hours >= 1 else f"{60 * hours:.2g} minutes"
    if hours > limit:
        raise DuckslopeError(
            f"This would take about {duration}, and the limit is {limit:g} hours. "
            f"{max(work, key=work.__getitem__)}, or allow it with --max-hours {math.ceil(hours)}."
        )
    if hours > 1 / 30:
        log.info(f"This should take about {duration}.")


def _check_space(workspace: Workspace, folder: Path, file_bytes: int, n_ratings: int) -> None:
    engine = workspace.engine
    spilled_bytes = max(0, 250 * n_ratings - engine.memory_bytes())
    is_one_disk = folder.stat().st_dev == engine.folder.stat().st_dev
    needs = [
        (folder, file_bytes, "the model. Free some, or put the model on another disk"),
        (
            engine.folder,
            spilled_bytes + file_bytes * is_one_disk,
            "work past the memory limit. Raise --memory-limit, or give --work-dir a folder on another disk",
        ),
    ]
    for place, needed, advice in needs:
        if needed > (free := shutil.disk_usage(place).free):
            raise DuckslopeError(
                f"This needs about {needed / 1e6:,.0f} MB of disk space, "
                f"and {free / 1e6:,.0f} MB is free for {advice}."
            )
