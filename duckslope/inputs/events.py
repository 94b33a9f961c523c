"""Events: orders, plays and clicks, checked and typed. Unlike ratings, they may repeat."""

import logging
from typing import Any

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.layouts import EVENTS, STORED_EVENTS
from duckslope.inputs.ratings import Checked, id_types_of, report_lookalikes, settled_options
from duckslope.inputs.roles import listed
from duckslope.inputs.sources import Inputs, StoredTable
from duckslope.inputs.staging import Staged, staging
from duckslope.settings import InputOptions

log = logging.getLogger("duckslope")


def read_events(
    engine: Engine, inputs: Inputs, options: InputOptions, remembered: InputOptions | None = None
) -> Checked:
    with staging(engine, inputs, EVENTS, options, remembered) as staged:
        profile = staged.profile
        if profile["n_no_item"] > profile["n_read"] / 2 and not options.skip_bad_rows:
            raise DuckslopeError(
                f"In {staged.names}, {profile['n_no_item']:,} of {profile['n_read']:,} rows have no item id. "
                "Choose another column with --item-column or, if this one is right, "
                "leave the rows out with --skip-bad-rows."
            )
        if not profile["n_usable"]:
            raise DuckslopeError(
                f"There are no events in {staged.names}. Give a file with a user and an item in each row."
            )
        if staged.unclear_date:
            log.warning(
                f"{staged.names}: dates such as {staged.unclear_date} could have the day or the month first, "
                "so they are not kept in occurred_at, and count for no recency or trend. "
                "Give --date-order day-first or month-first."
            )
        events = _kept(staged, options)
        log.info(_summary(profile, engine.count(events.table)))
        report_lookalikes(staged, events.table)
        return events


def check_events(engine: Engine, table: str, name: str, options: InputOptions) -> Checked:
    """The same checks on a model's own table, which SQL may have changed. It may be empty."""
    with staging(engine, StoredTable(name, table), STORED_EVENTS, options) as staged:
        return _kept(staged, options)


def check_event_types(engine: Engine, events: str, options: InputOptions) -> None:
    """Refuses a type that has no weight, since any guess could turn clicks into purchases."""
    found = [
        row["event"] for row in engine.rows(select("event_types", events=events), "list the event types")
    ]
    types = sorted(filter(None, found))
    if unknown := [name for name in types if name not in options.weights_of_events]:
        example = ",".join(f"{name}={options.weights_of_events.get(name, 1):g}" for name in types[:5])
        raise DuckslopeError(
            f"No weight is known for the event type {listed(unknown)}. The types found are {listed(types)}. "
            f"Give each a weight, as in --event-weights {example!r}, where 0 leaves a type out. "
            "If these are no types, give --event-column none."
        )


def _kept(staged: Staged, options: InputOptions) -> Checked:
    engine, names = staged.engine, tuple(source.stored_name for source in staged.sources)
    overlap = staged.store("overlapping_rows", has_several_files=len(names) > 1)
    events = Checked(
        staged.store("event_rows", overlap=overlap, **id_types_of(staged)),
        staged.store("unused_rows", superseded=overlap, reason="also in another file", file_names=names),
        names,
        settled_options(staged, options),
    )
    engine.drop(overlap)
    return events


def _summary(profile: dict[str, Any], n_kept: int) -> str:
    skipped = {
        "with no item": profile["n_no_item"],
        "also in another file": profile["n_usable"] - n_kept,
        "bad": profile["n_bad"],
    }
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items() if count)
    guests = f" Events with no user, which count toward baskets and trends: {profile['n_guests']:,}."
    return (
        f"Kept {n_kept:,} of {profile['n_read']:,} events"
        + (f"; skipped {reasons}." if reasons else ".")
        + guests * bool(profile["n_guests"])
    )
