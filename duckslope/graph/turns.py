"""How a view that is computed on demand goes through all users, or items: a few in each turn, if at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckslope.graph.plan import Plan, Sizes
from duckslope.graph.templates import Method, Relation, Side

# Rows held in memory: by one turn, and by all users at once, which DuckDB can still spill in fair time.
TURN_ROWS = 500_000
MOST_ROWS_AT_ONCE = 100_000_000
# Rows of work that take two cores about half an hour. A row that is held costs more than one that is summed.
MOST_WORK = 120_000_000_000
WORK_PER_HELD_ROW = 25
# A view that is too large to read whole still gives a preview of about this many rows.
PREVIEW_ROWS = 100_000


@dataclass(frozen=True)
class Turns:
    side: Side
    per_turn: int
    fits_at_once: bool
    # Reading stops with a message after this many rows. None if all may be read.
    most_rows: int | None


def plan_turns(view: Relation, voters: Sequence[Method], plan: Plan) -> Turns:
    sizes = plan.sizes
    side: Side = "user" if "user_id" in view.key else "item"
    if sizes == Sizes():
        # The script of `render` knows no sizes.
        return Turns(side, per_turn=10, fits_at_once=True, most_rows=None)
    count = max(1, sizes.n_users if side == "user" else sizes.n_items)
    if side == "user":
        held, summed = _rows_of_a_user(view, voters, plan, count)
    else:
        held, summed = sizes.most_pairs(side) / count, sizes.item_pair_work / count
    per_turn = max(1, int(TURN_ROWS / max(1, held)))
    # Each turn may also scan the ratings.
    work = (summed + WORK_PER_HELD_ROW * held + sizes.n_trusted / per_turn) * count
    return Turns(
        side,
        per_turn,
        fits_at_once=held * count <= MOST_ROWS_AT_ONCE,
        most_rows=None if work <= MOST_WORK else PREVIEW_ROWS,
    )


def _rows_of_a_user(
    view: Relation, voters: Sequence[Method], plan: Plan, n_users: int
) -> tuple[float, float]:
    """Rough counts of the rows that the mean user's part of the view holds in memory, and adds up."""
    sizes = plan.sizes
    history = sizes.n_trusted / n_users
    n_neighbors = sizes.most_pairs("user") / n_users
    held = n_neighbors if "other_user_id" in view.key else sizes.n_items
    summed = 0.0
    for voter in (voter for voter in voters if voter.statistics):
        if voter.side == "user":
            n_votes = min(sizes.n_trusted, n_neighbors * history)
            held += n_neighbors
        else:
            n_votes = history * sizes.most_pairs("item") / sizes.n_items
        is_stored = plan.stored_item_statistics or (voter.ranked and plan.stores_nearest_items)
        goes_onward = voter.costly or (voter.side == "item" and not is_stored)
        summed += sizes.onward_work if goes_onward else n_votes
        if goes_onward or "source_id" in view.key:
            held += n_votes
        elif voter.ranked:
            held += min(n_votes, plan.most_neighbors * sizes.n_items)
    return held, summed
