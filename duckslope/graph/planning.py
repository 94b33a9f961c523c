"""Decides, before any pair is computed, which pair statistics are worth storing."""

from collections.abc import Iterable

from duckslope.errors import DuckslopeError
from duckslope.graph.costs import TEST_SHARE, Work, method_work
from duckslope.graph.plan import Sizes
from duckslope.graph.run import Run
from duckslope.graph.templates import Method, Side, methods

# About a gigabyte in memory. Past it, pairs are computed where they are needed.
MAX_STORED_PAIRS = 25_000_000
# About a second. Past it, item_knn does not pair up a user's items when it is asked.
MAX_WORK_PER_USER = 100_000_000
# Rows that one block goes through, about. Larger blocks fall out of cache; smaller ones repeat scans.
BLOCK_ROWS = 16_000_000
# Storing computes half of all pairs, and reads them again. Below this share, the wanted ones are less work.
STORING_PAYS_FROM = 0.6
# Going from the pairs to the votes adds half to the work of the pairs.
VOTING_FACTOR = 1.5


def measured(run: Run) -> Run:
    """The run with the sizes of its dataset, and a choice of what to store for its lists."""
    (overall,) = run.engine.rows(f"from {run.table('overall')}", "read the model's size")
    if not overall["n_trusted"]:
        raise DuckslopeError(
            "The trust settings leave no ratings to learn from. Lower --min-trust, or use --unvoted keep."
        )
    sizes = _sizes(**overall)
    return run.planned(
        sizes=sizes,
        stores_liked_pairs=_pairs_fit(sizes, "item"),
        stores_nearest_items=not _pairs_fit(sizes, "item") and sizes.onward_work > MAX_WORK_PER_USER,
        block_rows=BLOCK_ROWS,
        threads=run.engine.threads,
    )


def _sizes(weighted: bool, low: float, high: float, mean: float, **counts: int) -> Sizes:
    # These are written into SQL, and may come from a model file, so they are made numbers.
    try:
        numbers = {name: int(count) for name, count in counts.items()}
        return Sizes(weighted=bool(weighted), low=float(low), high=float(high), **numbers)
    except (TypeError, ValueError) as error:
        raise DuckslopeError("The model's internal tables are damaged. Build it again.") from error


def _pairs_fit(sizes: Sizes, side: Side) -> bool:
    return sizes.most_pairs(side) // 2 <= MAX_STORED_PAIRS


def _statistics(chosen: Iterable[Method], side: Side) -> tuple[str, ...]:
    voters = (voter for method in chosen for voter in method.voters if voter.side == side)
    return tuple(sorted({name for voter in voters for name in voter.statistics}))


def model_item_statistics() -> tuple[str, ...]:
    """What a model file stores of each item pair: all that its views read."""
    return tuple(sorted({"n_users", *_statistics(methods().values(), "item")}))


def for_model(run: Run) -> Run:
    """Plans a model file, whose item pairs are stored if they fit."""
    run = measured(run)
    fits = _pairs_fit(run.plan.sizes, "item")
    # They add nearly half to a build, so only a model whose own method reads them gets them.
    reads_nearest = any(v.ranked and v.side == "item" for v in methods()[run.plan.settings.method].voters)
    return run.planned(
        stored_item_statistics=model_item_statistics() if fits else (),
        stores_nearest_items=run.plan.stores_nearest_items and reads_nearest,
    )


def for_opened_model(run: Run) -> Run:
    """Plans questions to a model file, which has made its choice."""
    is_stored = "stored_item_pairs" in run.cache.existing
    return measured(run).planned(
        stored_item_statistics=model_item_statistics() if is_stored else (),
        stores_nearest_items="nearest_items" in run.cache.existing,
    )


def for_lists(run: Run, chosen: Iterable[Method]) -> Run:
    """Plans lists alone, in a measured run: by score, and by the predictions of these methods."""
    fits = _pairs_fit(run.plan.sizes, "item")
    return run.planned(stored_item_statistics=_statistics(chosen, "item") if fits else ())


def for_batch(run: Run, chosen: Iterable[Method]) -> tuple[Run, Work]:
    """Plans these methods' predictions for the wanted pairs of a measured run, and gives their work."""
    sizes = run.plan.sizes
    voters = {voter.name: voter for method in chosen for voter in method.voters if voter.statistics}.values()
    wanted_shares = {
        side: sum(block.n_rows for block in run.blocks("target_blocks", method=voter)) / sizes.pair_work(side)
        for side, voter in {voter.side: voter for voter in voters}.items()
    }

    def stored(side: Side) -> tuple[str, ...]:
        pays = _pairs_fit(sizes, side) and wanted_shares.get(side, 0) > STORING_PAYS_FROM
        return _statistics(voters, side) if pays else ()

    items = run.plan.stored_item_statistics if "stored_item_pairs" in run.cache.existing else stored("item")
    work = {
        f"Choose another --method than {voter.name}, or predict fewer pairs": VOTING_FACTOR
        * wanted_shares[voter.side]
        * method_work(sizes, voter, TEST_SHARE)
        for voter in voters
    }
    return run.planned(stored_user_statistics=stored("user"), stored_item_statistics=items), work
