"""Ratings, events or both, read with one set of options."""

from dataclasses import dataclass, replace

from duckslope.engines import Engine
from duckslope.errors import UsageError
from duckslope.inputs.events import read_events
from duckslope.inputs.ratings import Checked, read_ratings
from duckslope.inputs.sources import Inputs
from duckslope.settings import InputOptions, flag

_SHARED_COLUMNS = ("user_column", "item_column", "time_column")
_OF_EVENTS = ("quantity_column", "basket_column", "event_column", "events_table")


@dataclass(frozen=True)
class Feedback:
    ratings: Checked | None
    events: Checked | None

    @property
    def parts(self) -> list[Checked]:
        return [part for part in (self.ratings, self.events) if part]


def read_feedback(
    engine: Engine,
    ratings: Inputs | None,
    events: Inputs | None,
    options: InputOptions,
    remembered: InputOptions | None = None,
) -> Feedback:
    if events is None:
        for name in options.chosen().keys() & {*_OF_EVENTS}:
            raise UsageError(f"{flag(name)} goes with --events FILE.")
        return Feedback(None if ratings is None else read_ratings(engine, ratings, options, remembered), None)
    if ratings is None:
        options = replace(options, events_table=options.events_table or options.table, table=None)
        return Feedback(None, read_events(engine, events, options, remembered))
    # Two exports seldom name their columns alike, so a name holds for whichever of them has it.
    options, remembered = options.without(*_SHARED_COLUMNS), options.over(remembered)
    return Feedback(
        read_ratings(engine, ratings, options, remembered), read_events(engine, events, options, remembered)
    )
