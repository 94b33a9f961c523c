"""What someone has just done, as the session variables that the visitor's views read."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

lazy import pyarrow as pa

from duckslope.errors import DuckslopeError
from duckslope.graph.run import Run
from duckslope.inputs import Inputs, read_visitor, read_visitor_events
from duckslope.jobs.ids import each_id, id_text
from duckslope.jobs.notices import first_of
from duckslope.jobs.session import Session
from duckslope.quoting import literal
from duckslope.settings import InputOptions

log = logging.getLogger("duckslope")

_VARIABLES = ("visitor", "visitor_events", "visitor_id", "visitor_basket")


@dataclass(frozen=True)
class Visitor:
    # A known user, whose stored history the rest is added to.
    user: Any = None
    # An input, or a mapping from item to rating or to quantity.
    ratings: Inputs | None = None
    events: Inputs | None = None
    basket: Iterable[object] | None = None
    options: InputOptions = field(default_factory=InputOptions)


@contextmanager
def visiting(session: Session, visitor: Visitor) -> Iterator[Run]:
    run = session.whole
    ratings, events = _ratings(session, visitor), _events(session, visitor)
    basket = [] if visitor.basket is None else sorted(set(each_id([visitor.basket], "item")))
    if unknown := run.rows("unknown_items", ids=[*ratings, *(event["item_id"] for event in events), *basket]):
        place = "in the basket" if basket else "among the visitor's " + ("events" if events else "ratings")
        log.warning(f"Unknown item {first_of(unknown[0]['item_id'], len(unknown))} {place}: left out.")
    # What is in the basket counts as bought or, in a model of ratings alone, as rated at the top.
    if run.dataset.events:
        events += [{"item_id": item, "event": None, "quantity": None} for item in basket]
    else:
        ratings = dict.fromkeys(basket, run.plan.sizes.high) | ratings
    items, values = literal(list(ratings)), literal(list(ratings.values()))
    structs = (", ".join(f"{name}: {literal(value)}" for name, value in event.items()) for event in events)
    given = [
        f"map(cast({items} as varchar[]), cast({values} as double[]))",
        "[" + ", ".join("{" + struct + "}" for struct in structs) + "]",
        literal(visitor.user),
        literal(basket),
    ]
    setting = (f"set variable {name} = {value}" for name, value in zip(_VARIABLES, given, strict=True))
    try:
        run.engine.execute(";".join(setting), "take what the visitor did")
        yield run
    finally:
        run.engine.execute(";".join(f"reset variable {name}" for name in _VARIABLES), "forget the visitor")


def _ratings(session: Session, visitor: Visitor) -> dict[str, Any]:
    if visitor.ratings is None:
        return {}
    session.require("ratings", "--ratings")
    sizes = session.whole.plan.sizes
    scale = (sizes.low, sizes.high) if sizes.low != sizes.high else None
    options = InputOptions.pick(visitor.options.chosen() | {"scale": scale})
    with session.reader(rows := _as_table(visitor.ratings, "rating")) as engine:
        return read_visitor(engine, rows, options, visitor.user)


def _events(session: Session, visitor: Visitor) -> list[dict[str, Any]]:
    if visitor.events is None:
        return []
    session.require("events", "--events")
    stored = session.file.input_options()
    options = replace(visitor.options, events_table=visitor.options.events_table or visitor.options.table)
    with session.reader(rows := _as_table(visitor.events, "quantity")) as engine:
        events = read_visitor_events(engine, rows, options, stored, visitor.user)
    types = {event["event"].strip(" ").lower() for event in events if event["event"] is not None}
    if unknown := types - stored.weights_of_events.keys():
        raise DuckslopeError(
            f"The model has no weight for the event type {min(unknown)!r}. "
            f"It knows {', '.join(map(repr, stored.weights_of_events))}."
        )
    return [{name: event[name] for name in ("item_id", "event", "quantity")} for event in events]


def _as_table(given: Inputs, column: str) -> Inputs | pa.Table:
    if not isinstance(given, Mapping):
        return given
    item_ids = pa.array([id_text(item, "item") for item in given], pa.string())
    return pa.table({"item_id": item_ids, column: pa.array(map(str, given.values()), pa.string())})
