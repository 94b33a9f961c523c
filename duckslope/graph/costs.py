"""Estimates a job's time and disk space before they are spent, and refuses a job that does not fit.

Work is counted in rows of pair work. The factors come from profiles of benchmarks/scale.py.
"""

import logging
import math
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.plan import Sizes
from duckslope.graph.run import Run
from duckslope.graph.templates import Method, methods

log = logging.getLogger("duckslope")

# Rows of work, by the advice that would save most of them.
Work = Mapping[str, float]

WORK_PER_RATING = 150
WORK_PER_LISTED_ITEM = 16
WORK_PER_LIKED_ITEM = 200
WORK_PER_LIKED_PAIR = 4
WORK_PER_PREDICTION = 20
WORK_PER_RATING_AND_FACTOR = 9
WORK_PER_FITTED_NUMBER = 60
BYTES_PER_RATING = 40
BYTES_PER_ITEM_PAIR = 20
BYTES_PER_LISTED_ITEM = 20
SCRATCH_BYTES_PER_RATING = 250
# Test ratings for each training rating.
TEST_SHARE = 0.25
# Rows of pair work that take two cores about half a minute.
AFFORDABLE_WORK = 2_000_000_000
ANNOUNCED_MINUTES = 2


def method_work(sizes: Sizes, voter: Method, share_of_items: float) -> float:
    """The rows that a method goes through to predict that share of the items for every user."""
    pairs = sizes.pair_work(voter.side) if voter.statistics else 0
    # Each pair of ratings goes on to the neighbour's items.
    onward = sizes.item_pair_work / sizes.n_trusted * share_of_items
    return pairs * (max(1, onward) if voter.costly else 1)


def n_factors(n_ratings: int, n_users_and_items: int) -> int:
    """Sparse data has no use for many factors, and so time and memory follow the number of ratings."""
    return min(32, max(8, 4 * n_ratings // n_users_and_items))


def fit_work(sizes: Sizes, chosen: Iterable[Method]) -> Work:
    """The work of the factors that these methods need. A blend fits them again, without its holdout."""
    n_fits = {
        fit for method in chosen for voter in method.voters if voter.fit for fit in (voter.name, method.name)
    }
    n_rows = sizes.n_users + sizes.n_items
    per_factor = WORK_PER_RATING_AND_FACTOR * sizes.n_trusted + WORK_PER_FITTED_NUMBER * n_rows
    return {
        "Choose a --method without factors": len(n_fits) * n_factors(sizes.n_trusted, n_rows) * per_factor
    }


def is_affordable(sizes: Sizes, method: Method, *, every_pair: bool = False) -> bool:
    """Whether the method scores a test set, or `every_pair` of user and item, in reasonable time."""
    works = [method_work(sizes, voter, 1 if every_pair else TEST_SHARE) for voter in method.voters]
    works += fit_work(sizes, [method]).values()
    # Each is predicted, then ranked.
    n_predictions = 2 * sizes.n_users * sizes.n_items * every_pair
    return max(WORK_PER_PREDICTION * n_predictions, *works) <= AFFORDABLE_WORK


def list_work(run: Run, *, by_prediction: bool) -> Work:
    sizes, (history,) = run.plan.sizes, run.rows("history_sizes")
    n_listed = run.plan.list_length * sizes.n_users
    work: dict[str, float] = {
        "Use fewer ratings": WORK_PER_RATING * sizes.n_trusted + WORK_PER_LISTED_ITEM * n_listed,
        "Lower --max-history": WORK_PER_LIKED_ITEM * history["n_ratings"]
        + WORK_PER_LIKED_PAIR * history["n_pairs"],
    }
    if by_prediction:
        voters = methods()[run.plan.settings.method].voters
        per_user = WORK_PER_PREDICTION * sizes.n_items + sizes.n_trusted * len(voters)
        work["Use --rank-by score"] = sizes.n_users * per_user + sum(method_work(sizes, v, 1) for v in voters)
    return work


def check_model(run: Run, folder: Path) -> None:
    """For a whole model, which is being written in `folder`."""
    plan, sizes = run.plan, run.plan.sizes
    stores = bool(plan.stored_item_statistics)
    n_listed = (sizes.n_users + 2 * sizes.n_items) * min(plan.list_length, sizes.n_items)
    file_bytes = BYTES_PER_RATING * sizes.n_trusted + BYTES_PER_LISTED_ITEM * n_listed
    file_bytes += BYTES_PER_ITEM_PAIR * sizes.most_pairs("item") // 2 * stores
    _check_space(run.engine, folder, file_bytes, SCRATCH_BYTES_PER_RATING * sizes.n_trusted)
    work = Counter(list_work(run, by_prediction=plan.settings.rank_by == "prediction"))
    work["Use fewer ratings"] += sizes.item_pair_work * stores
    work.update(fit_work(sizes, [methods()[plan.settings.method]]))
    # Trust needs both directions of each pair.
    work["Use --hops 1"] = 2 * sizes.user_pair_work * (plan.settings.hops > 1)
    check_time(run.engine, work)


def check_time(engine: Engine, work: Work, repeats: int = 1) -> None:
    hours, limit = sum(work.values()) * repeats / engine.rows_per_hour, engine.resources.max_hours
    duration = f"{hours:,.1f} hours" if hours >= 1 else f"{60 * hours:.2g} minutes"
    if hours > limit:
        raise DuckslopeError(
            f"This would take about {duration}, and the limit is {limit:g} hours. "
            f"{max(work, key=work.__getitem__)}, or allow it with --max-hours {math.ceil(hours)}."
        )
    if 60 * hours > ANNOUNCED_MINUTES:
        log.info(f"This should take about {duration}.")


def _check_space(engine: Engine, folder: Path, file_bytes: int, scratch_bytes: int) -> None:
    spilled_bytes = max(0, scratch_bytes - engine.memory_bytes())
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
