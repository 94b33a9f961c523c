"""The questions that a model answers."""

import logging
import re
from dataclasses import replace

import duckdb
lazy import pyarrow as pa

from duckslope.errors import DuckslopeError, UsageError
from duckslope.graph import planning
from duckslope.graph.costs import check_time
from duckslope.graph.plan import LIST_LENGTH
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.graph.templates import Method, methods
from duckslope.inputs import Inputs, free_names, read_pairs
from duckslope.jobs.ids import SIDES, id_text
from duckslope.jobs.notices import first_of
from duckslope.jobs.session import Session
from duckslope.jobs.visitors import Visitor, visiting
from duckslope.settings import InputOptions, checked, method_name, number

log = logging.getLogger("duckslope")


def predict_one(session: Session, user: object, item: object, method: str | None) -> pa.Table:
    chosen, run = _method(session, method), session.whole
    user_id, item_id = (
        str(known) if (known := _known_id(run, value, side)) is not None else id_text(value, side)
        for side, value in zip(SIDES, (user, item), strict=True)
    )
    return _answer(run, select("one_pair", user_id=user_id, item_id=item_id), chosen)


def predict_pairs(session: Session, pairs: Inputs, method: str | None, options: InputOptions) -> pa.Table:
    chosen = _method(session, method)
    with session.reader(pairs) as engine:
        rows = engine.arrow(f"from {(table := read_pairs(engine, pairs, options))}", "read the pairs")
        engine.drop(table)
    with session.whole.engine.lend(rows) as lent:
        return _answer(session.whole, f"from {lent}", chosen)


def _method(session: Session, name: str | None) -> Method:
    session.require("ratings", "A prediction")
    name = checked("method", name or session.file.settings.method, method_name)
    if not (method := methods(session.whole.plan.settings.method).get(name)):
        raise DuckslopeError(f"{session.file.path} has no {name}. Build it with --method {name}.")
    return method


def _answer(run: Run, pairs: str, method: Method) -> pa.Table:
    wanted = run.engine.store(pairs, "read the pairs")
    try:
        run, work = planning.for_batch(run.on(wanted=wanted), [method])
        check_time(run.engine, work)
        (profile,) = run.rows("request_profile")
        for side in SIDES:
            if count := profile[f"n_unknown_{side}s"]:
                log.warning(
                    f"Unknown {side} {first_of(profile[f'unknown_{side}'], count)}: predicting the baseline."
                )
        return run.arrow(
            "answers", method=method, user_type=profile["user_type"], item_type=profile["item_type"]
        )
    finally:
        run.engine.drop(wanted)


def predict_for_visitor(
    session: Session, ratings: Inputs, item: object, method: str | None, options: InputOptions
) -> pa.Table:
    chosen = _method(session, method)
    with visiting(session, Visitor(ratings=ratings, options=options)) as run:
        if (item_id := _known_id(run, item, "item")) is not None:
            return run.arrow("visitor_answer", method=chosen, item_id=item_id)
        log.warning(f"Unknown item {str(item)!r}: predicting the baseline.")
        return run.arrow("visitor_baseline", item_id=id_text(item, "item"))


def recommend(session: Session, user: object, n: int, where: str | None) -> pa.Table:
    n, run = _count(n), session.public
    if (user_id := _known_id(run, user, "user")) is not None:
        return _list(run, "live" if where or n > LIST_LENGTH else "stored", n, where, user_id)
    origin = "trending" if session.file.has("trending_items") else "popular"
    log.warning(f"Unknown user {str(user)!r}: listing {origin} items.")
    return _list(run, origin, n, where)


def recommend_again(session: Session, user: object, n: int, where: str | None) -> pa.Table:
    n, run = _count(n), session.public
    session.require("events", "--again")
    if (user_id := _known_id(run, user, "user")) is None:
        log.warning(f"Unknown user {str(user)!r}: they have bought nothing.")
    return _list(run, "again", n, where, user_id)


def recommend_for_visitor(session: Session, visitor: Visitor, n: int, where: str | None) -> pa.Table:
    if visitor.user is not None:
        user_id = _known_id(session.public, visitor.user, "user")
        if user_id is None:
            log.warning(f"Unknown user {str(visitor.user)!r}: going by what is given alone.")
        visitor = replace(visitor, user=id_text(visitor.user, "user") if user_id is None else str(user_id))
    with visiting(session, visitor) as run:
        by_basket = visitor.basket is not None and session.file.has("bought_together")
        return _list(run, "basket" if by_basket else "visitor", _count(n), where)


def _count(n: int) -> int:
    return int(checked("n", n, number(1, 1e9, whole=True)))


def _known_id(run: Run, value: object, side: str) -> int | str | None:
    """The id in the model's own type, or None if the model does not know it."""
    rows = run.rows("known_id", side=side, id=id_text(value, side))
    return rows[0]["id"] if rows else None


def _shown(run: Run) -> dict[str, str]:
    """The label of each column of `items` to print. Those of a file with no header would mean nothing."""
    columns = run.dataset.catalog.columns if run.dataset.catalog else ()
    names = [name for name in columns if not re.fullmatch(r"column_\d+", name)]
    # Those that can keep their own names go first.
    ordered = sorted(names, key=lambda name: free_names([name]) != [name])
    labels = dict(zip(ordered, free_names(ordered), strict=True))
    return {name: labels[name] for name in names}


def _list(run: Run, origin: str, n: int, where: str | None, user_id: object = None) -> pa.Table:
    condition = "true"
    if where:
        try:
            # Parsed on its own, a condition cannot reach into the query around it.
            condition = str(duckdb.SQLExpression(where))
            run.engine.execute(f"from items where {condition} limit 0", "check it")
        except (duckdb.Error, DuckslopeError) as error:
            columns, cause = (
                ", ".join(run.engine.columns("items")),
                str(error.__cause__ or error).splitlines()[0],
            )
            raise DuckslopeError(f"--where must be one SQL condition on {columns}. {cause}") from error
    return run.arrow("one_list", origin=origin, n=n, condition=condition, user_id=user_id, shown=_shown(run))


def similar(session: Session, item: object, n: int, *, bought_together: bool) -> pa.Table:
    n, run = _count(n), session.public
    if bought_together and not session.file.has("bought_together"):
        raise DuckslopeError(
            f"--bought-together needs events with baskets, and {session.file.path} has none. "
            "Build it with --events, and --basket-column if that column is not found."
        )
    if n > LIST_LENGTH:
        raise UsageError(f"A model keeps {LIST_LENGTH} similar items for each item. Give a smaller -n.")
    if (item_id := _known_id(run, item, "item")) is None:
        log.warning(f"Unknown item {str(item)!r}: nothing is similar to it.")
    pairs = "bought_together" if bought_together else "similar_items"
    return run.arrow("similar_to", pairs=pairs, item_id=item_id, n=n, shown=_shown(run))


def explain(session: Session, user: object, item: object) -> pa.Table:
    session.require("ratings", "A prediction")
    run = session.public
    user_id, item_id = _known_id(run, user, "user"), _known_id(run, item, "item")
    if user_id is not None and item_id is not None:
        return run.arrow("one_explanation", user_id=user_id, item_id=item_id)
    # With an unknown user or item, any method predicts the baseline.
    (baseline,) = predict_one(session, user, item, None)["prediction"].to_pylist()
    return run.arrow("lone_baseline", prediction=baseline)


def info(session: Session) -> pa.Table:
    return session.engine.arrow(
        f"select key, value from {session.file.table('model_info')}", "read the model"
    )


def audit(session: Session) -> pa.Table:
    if "ratings" not in session.file.inputs:
        log.info("The signs of fake reviewers are in ratings, and this model has only events.")
        return session.public.arrow("nobody_flagged")
    return session.public.arrow("flagged_users")
