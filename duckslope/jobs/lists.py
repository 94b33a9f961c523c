"""The lists that a model gives, and the reasons for their scores."""

import logging
import re
from dataclasses import dataclass, replace
from typing import Any

import duckdb
lazy import pyarrow as pa

from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph.plan import LIST_LENGTH
from duckslope.inputs import free_names
from duckslope.jobs.catalog import kind_of_column, on_known_column
from duckslope.jobs.ids import id_text
from duckslope.jobs.questions import known_id
from duckslope.jobs.session import Session
from duckslope.jobs.visitors import Visitor, visiting
from duckslope.settings import ListRules, checked, number

log = logging.getLogger("duckslope")


@dataclass(frozen=True)
class Choice:
    """Which rows of a list are wanted: the first `n` that meet `where`, within `max_per`."""

    n: int
    where: str | None = None
    max_per: Any = None

    @property
    def is_filtered(self) -> bool:
        return bool(self.where or self.max_per)

    def arguments(self, session: Session) -> dict[str, Any]:
        """Checked, and as the templates take them."""
        return {
            "n": checked("n", self.n, number(1, 1e9, whole=True)),
            "condition": _condition(session, self.where),
            "limits": _limits(session, self.max_per),
            "shown": _shown(session),
        }


def recommend(session: Session, user: object, choice: Choice) -> pa.Table:
    run, arguments = session.public, choice.arguments(session)
    if (user_id := known_id(run, user, "user")) is None:
        origin = _fallback(session)
        log.warning(f"Unknown user {str(user)!r}: listing {origin} items.")
    else:
        origin = "live" if choice.is_filtered or arguments["n"] > LIST_LENGTH else "stored"
    return run.arrow("one_list", origin=origin, user_id=user_id, **arguments)


def recommend_again(session: Session, user: object, choice: Choice) -> pa.Table:
    run, arguments = session.public, choice.arguments(session)
    session.require("events", "--again")
    if (user_id := known_id(run, user, "user")) is None:
        log.warning(f"Unknown user {str(user)!r}: they have bought nothing.")
    return run.arrow("one_list", origin="again", user_id=user_id, **arguments)


def recommend_for_visitor(session: Session, visitor: Visitor, choice: Choice) -> pa.Table:
    arguments = choice.arguments(session)
    if visitor.user is not None:
        user_id = known_id(session.public, visitor.user, "user")
        if user_id is None:
            log.warning(f"Unknown user {str(visitor.user)!r}: going by what is given alone.")
        visitor = replace(visitor, user=id_text(visitor.user, "user") if user_id is None else str(user_id))
    with visiting(session, visitor) as run:
        by_basket = visitor.basket is not None and session.file.has("bought_together")
        return run.arrow("one_list", origin="basket" if by_basket else "visitor", user_id=None, **arguments)


def similar(session: Session, item: object, choice: Choice, *, bought_together: bool) -> pa.Table:
    arguments = choice.arguments(session)
    if bought_together and not session.file.has("bought_together"):
        raise DuckslopeError(
            f"--bought-together needs events with baskets, and {session.file.path} has none. "
            "Build it with --events, and --basket-column if that column is not found."
        )
    if arguments["n"] > LIST_LENGTH:
        raise UsageError(f"A model keeps {LIST_LENGTH} similar items for each item. Give a smaller -n.")
    run, pairs = session.public, "bought_together" if bought_together else "similar_items"
    if choice.is_filtered and not bought_together:
        run, pairs = session.whole, "all_similar"
    if (item_id := known_id(run, item, "item")) is None:
        log.warning(f"Unknown item {str(item)!r}: nothing is similar to it.")
    return run.arrow("similar_to", pairs=pairs, item_id=item_id, **arguments)


def why(session: Session, user: object, item: object) -> pa.Table:
    run, listing = session.whole, _fallback(session)
    user_id, item_id = known_id(run, user, "user"), known_id(run, item, "item")
    parts = run.arrow("one_score", user_id=user_id, item_id=item_id, listing=listing)
    if item_id is None:
        log.warning(f"Unknown item {str(item)!r}: it is in no list.")
    elif not parts.num_rows:
        (found,) = run.rows("item_availability", item_id=item_id)
        cause = f"user {str(user)!r} has had it" if found["is_available"] else "it is not available"
        log.warning(f"Item {str(item)!r} has no score, since {cause}.")
    elif user_id is None:
        log.warning(f"Unknown user {str(user)!r}: they get the {listing} items.")
    elif run.plan.settings.rank_by == "prediction":
        log.info("This model ranks by the predicted rating, and `duckslope explain` gives its parts.")
    return parts


def _fallback(session: Session) -> str:
    return "trending" if session.file.has("trending_items") else "popular"


def _condition(session: Session, where: str | None) -> str:
    if not where:
        return "true"
    try:
        # Parsed on its own, a condition cannot reach into the query around it.
        condition = str(duckdb.SQLExpression(where))
        session.engine.execute(f"from items where {condition} limit 0", "check it")
    except (duckdb.Error, DuckslopeError) as error:
        columns, cause = ", ".join(session.engine.columns("items")), str(error.__cause__ or error)
        raise DuckslopeError(
            f"--where must be one SQL condition on {columns}. {cause.splitlines()[0]}"
        ) from error
    return condition


def _limits(session: Session, max_per: Any) -> dict[str, int]:
    """The model's limit and the given one, which replaces it if both are on one column."""
    both = filter(None, [session.file.rules().max_per, ListRules(max_per=max_per).max_per])
    limits = dict(on_known_column(limit, session.attributes) for limit in both)
    return {column: n for column, n in limits.items() if n}


def _shown(session: Session) -> dict[str, str]:
    """The label of each column of `items` to print. An embedding or a nameless column would mean nothing."""
    names = [
        name
        for name, sql_type in session.attributes.items()
        if not re.fullmatch(r"column_\d+", name) and kind_of_column(sql_type) != "embedding"
    ]
    # Those that can keep their own names go first.
    ordered = sorted(names, key=lambda name: free_names([name]) != [name])
    labels = dict(zip(ordered, free_names(ordered), strict=True))
    return {name: labels[name] for name in names}
