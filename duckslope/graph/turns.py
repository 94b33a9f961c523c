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
WORK_PER_HELD_ROW = 10
# A view that is too large to read whole still gives a preview of about this many rows.
PREVIEW_ROWS = 100_000


@dataclass(frozen=True)
class Turns:
    users_per_turn: int
    fits_at_once: bool
    # Reading stops with a message after this many rows. None if all may be read.
    most_rows: int | None


def plan_turns(view: Relation, voters: Sequence[Method], plan: Plan) -> Turns:
    sizes = plan.sizes
    history = sizes.n_trusted / sizes.n_users
    is_of_users = "other_user_id" in view.key
    n_neighbors = sizes.most_pairs("user") / sizes.n_users
    n_rows = n_neighbors if is_of_users else sizes.n_items
    held, work = n_rows, sizes.user_pair_work / sizes.n_users * is_of_users
    for voter in voters:
        if not voter.statistics:
            continue
        votes = min(sizes.n_trusted, n_neighbors * history) if voter.side == "user" else history * sizes.n_items
        work += votes
        held += n_neighbors if voter.side == "user" else 0
        if "source_id" in view.key or voter.costly:
            held += votes
        elif voter.ranked:
            held += min(votes, plan.most_neighbors * sizes.n_items)
    work += WORK_PER_HELD_ROW * held
    return Turns(
        users_per_turn=max(1, int(TURN_ROWS / max(1, held))),
        fits_at_once=held * sizes.n_users <= MOST_ROWS_AT_ONCE,
        most_rows=None if work * sizes.n_users <= MOST_WORK else PREVIEW_ROWS,
    )
