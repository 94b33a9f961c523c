"""The questions that a model answers."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import duckdb

from duckslope.errors import DuckslopeError, UsageError
from duckslope.loading import load_pairs, load_visitor
from duckslope.planning import plan_batch, plan_model
from duckslope.readers import Inputs
from duckslope.rendering import LIST_LENGTH
from duckslope.session import Session, id_text
from duckslope.settings import InputOptions, checked, number
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    import pyarrow as pa

log = logging.getLogger("duckslope")


def predict_one(session: Session, user: object, item: object, method: str | None) -> "pa.Table":
    workspace = session.workspace(method)
    workspace.fill("wanted", "one_pair", user_id=id_text(user, "user"), item_id=id_text(item, "item"))
    return _answer(workspace)


def predict_pairs(session: Session, pairs: Inputs, method: str | None, options: InputOptions) -> "pa.Table":
    workspace = session.workspace(method)
    load_pairs(workspace, pairs, options)
    return _answer(workspace)


def _answer(workspace: Workspace) -> "pa.Table":
    method = workspace.variables["settings"].method
    plan_batch(workspace, [method])
    profile = workspace.rows("request_profile")[0]
    for side in ("user", "item"):
        if count := profile[f"n_unknown_{side}s"]:
            others = f" and {count - 1:,} more" if count > 1 else ""
            log.warning(f"Unknown {side} {profile[f'unknown_{side}']!r}{others}: predicting the baseline.")
    return workspace.arrow(
        f"answers_{method}", user_type=profile["user_type"], item_type=profile["item_type"]
    )


def predict_for_visitor(
    session: Session, ratings: Inputs, item: object, method: str | None, options: InputOptions
) -> "pa.Table":
    with _visiting(session.workspace(method), ratings, options) as workspace:
        if (item_id := session.known_id(item, "item")) is not None:
            return workspace.arrow("visitor_answer", item_id=item_id)
        log.warning(f"Unknown item {str(item)!r}: predicting the baseline.")
        return workspace.arrow("visitor_baseline", item_id=id_text(item, "item"))


def recommend(session: Session, user: object, n: int, where: str | None) -> "pa.Table":
    n = _count(n)
    if (user_id := session.known_id(user, "user")) is None:
        log.warning(f"Unknown user {str(user)!r}: listing popular items.")
    origin = "popular" if user_id is None else "live" if where or n > LIST_LENGTH else "stored"
    return _list(session.workspace(), origin, n, where, user_id)


def recommend_for_visitor(
    session: Session, ratings: Inputs, n: int, where: str | None, options: InputOptions
) -> "pa.Table":
    with _visiting(session.workspace(), ratings, options) as workspace:
        return _list(workspace, "visitor", _count(n), where)


def _count(n: int) -> int:
    return int(checked("n", n, number(1, 1e9, whole=True)))


def _list(workspace: Workspace, origin: str, n: int, where: str | None, user_id: object = None) -> "pa.Table":
    condition = "true"
    if where:
        try:
            # Parsed on its own, a condition cannot reach into the query around it.
            condition = str(duckdb.SQLExpression(where))
            workspace.engine.execute(f"from items where {condition} limit 0", "check it")
        except (duckdb.Error, DuckslopeError) as error:
            columns = ", ".join(
                row["column_name"] for row in workspace.engine.rows("describe items", "read items")
            )
            cause = str(error.__cause__ or error).splitlines()[0]
            raise DuckslopeError(f"--where must be one SQL condition on {columns}. {cause}") from error
    return workspace.arrow("one_list", origin=origin, n=n, condition=condition, user_id=user_id)


@contextmanager
def _visiting(workspace: Workspace, ratings: Inputs, options: InputOptions) -> Iterator[Workspace]:
    import pyarrow as pa

    if isinstance(ratings, Mapping):
        item_ids = pa.array([id_text(item, "item") for item in ratings], pa.string())
        ratings = pa.table({"item_id": item_ids, "rating": pa.array(map(str, ratings.values()), pa.string())})
    plan_model(workspace)
    shape = workspace.variables["shape"]
    load_visitor(
        workspace,
        ratings,
        replace(options, scale=(shape.low, shape.high) if shape.low < shape.high else None),
    )
    try:
        yield workspace
    finally:
        workspace.engine.execute("reset variable visitor", "forget the visitor")


def similar(session: Session, item: object, n: int) -> "pa.Table":
    if _count(n) > LIST_LENGTH:
        raise UsageError(f"A model keeps {LIST_LENGTH} similar items for each item. Give a smaller -n.")
    if (item_id := session.known_id(item, "item")) is None:
        log.warning(f"Unknown item {str(item)!r}: nothing is similar to it.")
    return session.workspace().arrow("similar_to", item_id=item_id, n=_count(n))


def explain(session: Session, user: object, item: object) -> "pa.Table":
    user_id, item_id = session.known_id(user, "user"), session.known_id(item, "item")
    if user_id is not None and item_id is not None:
        return session.workspace().arrow("one_explanation", user_id=user_id, item_id=item_id)
    import pyarrow as pa

    baseline = predict_one(session, user, item, "baseline")["prediction"]
    return pa.table(
        {"source_kind": ["baseline"], "source_id": pa.nulls(1, pa.string()), "contribution": baseline}
    )
