"""Settings that are given several values, to compare."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from duckslope.errors import UsageError
from duckslope.settings import Settings, checked, flag, number

# From the settings that redo the most work to those that redo the least, which is the order of the loops.
SWEEPABLE = (
    *("train_share", "trust", "unvoted", "min_trust", "max_history", "rank_by"),
    *("similarity", "hops", "neighbors", "shrinkage"),
)
# These change no prediction, so a sweep of one measures lists.
LIST_SETTINGS = ("max_history", "rank_by")
SHARING_A_PASS = ("neighbors", "shrinkage")
TRUST_SETTINGS = ("trust", "unvoted", "min_trust")
MAX_COMBINATIONS = 1000

Sweeps = Mapping[str, Sequence[Any]]


def _share(value: Any) -> float:
    if not (share := float(number(0, 1)(value))):
        raise ValueError("give a number above 0")
    return share


def parse_sweeps(options: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The values of each sweepable option that is given: one, a list, or text with commas."""
    sweeps = {}
    for name in SWEEPABLE:
        if (given := options.get(name)) is None:
            continue
        values = [part.strip() for part in given.split(",")] if isinstance(given, str) else given
        values = values if isinstance(values, Sequence) else [values]
        if not values:
            raise UsageError(f"{flag(name)} needs at least one value.")
        parsed = (
            checked(name, value, _share)
            if name == "train_share"
            else getattr(Settings.pick({name: value}), name)
            for value in values
        )
        sweeps[name] = list(dict.fromkeys(parsed))
    if (
        len(list(itertools.islice(itertools.product(*sweeps.values()), MAX_COMBINATIONS + 1)))
        > MAX_COMBINATIONS
    ):
        raise UsageError(f"The sweeps have over {MAX_COMBINATIONS:,} combinations. Give fewer values.")
    return sweeps
