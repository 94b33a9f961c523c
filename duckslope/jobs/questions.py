"""Predicted ratings, and the questions about a model as a whole."""

import logging

lazy import pyarrow as pa

from duckslope.errors import DuckslopeError
from duckslope.graph import planning
from duckslope.graph.costs import check_time
from duckslope.graph.rendering import select
from duckslope.graph.run import Run
from duckslope.graph.templates import Method, methods
from duckslope.inputs import Inputs, read_pairs
from duckslope.jobs.ids import SIDES, id_text
from duckslope.jobs.notices import first_of
from duckslope.jobs.session import Session
from duckslope.jobs.visitors import Visitor, visiting
from duckslope.settings import InputOptions, checked, method_name

log = logging.getLogger("duckslope")


def predict_one(session: Session, user: object, item: object, method: str | None) -> pa.Table:
    chosen, run = _method(session, method), session.whole
    user_id, item_id = (
        str(known) if (known := known_id(run, value, side)) is not None else id_text(value, side)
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
        if (item_id := known_id(run, item, "item")) is not None:
            return run.arrow("visitor_answer", method=chosen, item_id=item_id)
        log.warning(f"Unknown item {str(item)!r}: predicting the baseline.")
        return run.arrow("visitor_baseline", item_id=id_text(item, "item"))


def known_id(run: Run, value: object, side: str) -> int | str | None:
    """The id in the model's own type, or None if the model does not know it."""
    rows = run.rows("known_id", side=side, id=id_text(value, side))
    return rows[0]["id"] if rows else None


def explain(session: Session, user: object, item: object) -> pa.Table:
    session.require("ratings", "A prediction")
    run = session.public
    user_id, item_id = known_id(run, user, "user"), known_id(run, item, "item")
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
