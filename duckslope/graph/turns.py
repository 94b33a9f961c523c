"""How a view that is computed on demand goes through all users: a few in each turn, if at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckslope.graph.plan import Plan
from duckslope.graph.templates import Method, Relation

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
    users_per_turn: int
    fits_at_once: bool
    # Reading stops with a message after this many rows. None if all may be read.
    most_rows: int | None


def plan_turns(view: Relation, voters: Sequence[Method], plan: Plan) -> Turns:
    """From rough counts of the rows that the mean user's part of the view holds in memory, and adds up."""
    sizes = plan.sizes
    history = sizes.n_trusted / sizes.n_users
    n_neighbors = sizes.most_pairs("user") / sizes.n_users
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
    work = (summed + WORK_PER_HELD_ROW * held) * sizes.n_users
    return Turns(
        users_per_turn=max(1, int(TURN_ROWS / max(1, held))),
        fits_at_once=held * sizes.n_users <= MOST_ROWS_AT_ONCE,
        most_rows=None if work <= MOST_WORK else PREVIEW_ROWS,
    )
