"""The options that the commands and their Python twins share, each declared once."""

import json
import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, Self

from duckslope.errors import UsageError
from duckslope.sql_folder import METHOD_NAMES

# Far above any real scale, and low enough that no sum of squares overflows.
MAX_RATING = 1e9

# What each type of event counts for, unless --event-weights is given. Below 0 it is a return.
USUAL_EVENT_WEIGHTS = {
    **dict.fromkeys(("view", "click", "pageview", "view_item", "pv"), 0.2),
    **dict.fromkeys(("cart", "addtocart", "add_to_cart", "wishlist", "add_to_wishlist", "favorite"), 0.5),
    **dict.fromkeys(("purchase", "buy", "order", "transaction", "play", "listen", "watch"), 1.0),
    **dict.fromkeys(("return", "refund"), -1.0),
    "remove_from_cart": 0.0,
}

Check = Callable[[Any], Any]


def flag(name: str) -> str:
    return ("--" if len(name) > 1 else "-") + name.replace("_", "-")


def checked(name: str, value: Any, check: Check) -> Any:
    """The value in its proper type, or a UsageError that names the option."""
    try:
        return check(value)
    except (ValueError, TypeError) as error:
        raise UsageError(f"{flag(name)} cannot be {value!r}: {error}.") from None


def one_of(*choices: str) -> Check:
    def check(value: Any) -> Any:
        if value not in choices:
            raise ValueError(f"choose one of {', '.join(choices)}")
        return value

    return check


def number(low: float, high: float, *, whole: bool = False) -> Check:
    def check(value: Any) -> float:
        try:
            parsed = float(value)
        except ValueError, TypeError:
            parsed = math.nan
        if not low <= parsed <= high or (whole and not parsed.is_integer()):
            raise ValueError(f"give a {'whole ' if whole else ''}number from {low:,.0f} to {high:,.0f}")
        return int(parsed) if whole else parsed

    return check


_rating = number(-MAX_RATING, MAX_RATING)
method_name = one_of(*METHOD_NAMES)


class StoredScale(NamedTuple):
    """A model's own scale, whose ends are equal if all its ratings are."""

    low: float
    high: float


def _scale(value: Sequence[Any]) -> tuple[float, float]:
    if isinstance(value, StoredScale):
        return value
    if isinstance(value, str) or len(value) != 2 or _rating(value[0]) >= _rating(value[1]):
        raise ValueError("give the lowest rating, then the highest")
    return _rating(value[0]), _rating(value[1])


def _truth(value: Any) -> bool:
    return bool(one_of("true", "false")(str(value).lower()) == "true")


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError("give a Python codec name, such as utf-8, cp1250 or shift_jis") from None
    return name


def _ids(values: Any) -> tuple[str, ...] | None:
    is_several = isinstance(values, list | tuple | set | frozenset)
    return tuple(map(str, values if is_several else [values])) or None


def _weights(value: Any) -> dict[str, float]:
    pairs = [part.rpartition("=")[::2] for part in value.split(",")] if isinstance(value, str) else value
    weights = {str(name).strip().lower(): weight for name, weight in dict(pairs).items()}
    if not weights or "" in weights:
        raise ValueError("give each type with its weight, as in view=0.2,purchase=1")
    weights = {name: number(-1e6, 1e6)(weight) for name, weight in weights.items()}
    if max(weights.values()) <= 0:
        raise ValueError("give at least one weight above 0")
    return weights


class MaxPer(NamedTuple):
    """No list has more than `n` items with the same value in `column`."""

    column: str
    n: int


def max_per(value: Any) -> MaxPer:
    given = [part for pair in value.items() for part in pair] if isinstance(value, Mapping) else value
    if isinstance(given, str) or len(given) != 2:
        raise ValueError("give a column, then how many items may share a value of it")
    return MaxPer(str(given[0]), int(number(0, 1e9, whole=True)(given[1])))


def _condition(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("give an SQL condition, such as in_stock")
    return value


def _size(value: str) -> str:
    if not re.fullmatch(r"\d+(\.\d+)? ?[KMGT]i?B", value, re.IGNORECASE):
        raise ValueError("give a size such as 4GB or 500MB")
    return value


def _folder(value: str | os.PathLike[str]) -> str:
    if not Path(value).is_dir():
        raise ValueError("give a folder that exists")
    return os.fspath(value)


def _engine(value: Any) -> Any:
    return value if hasattr(value, "newSession") else one_of("duckdb", "spark")(value)


def _option(default: Any, check: Check, metavar: str | None, description: str) -> Any:
    return field(default=default, metadata={"check": check, "metavar": metavar, "help": description})


def _column(holds: str) -> Any:
    return _option(None, str, "COLUMN", f"The column of {holds}: a name, a position from 1, or none.")


@dataclass(frozen=True)
class Options:
    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if value is not None:
                value = checked(option.name, value, option.metadata["check"])
            object.__setattr__(self, option.name, option.default if value is None else value)

    def chosen(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {o.name: getattr(self, o.name) for o in fields(self) if getattr(self, o.name) != o.default}

    @classmethod
    def pick(cls, options: Mapping[str, Any]) -> Self:
        return cls(**{option.name: options[option.name] for option in fields(cls) if option.name in options})


@dataclass(frozen=True)
class InputOptions(Options):
    user_column: str | None = _column("user ids")
    item_column: str | None = _column("item ids")
    rating_column: str | None = _column("ratings")
    helpful_column: str | None = _column("helpful votes")
    unhelpful_column: str | None = _column("unhelpful votes")
    total_column: str | None = _column("total votes")
    time_column: str | None = _column("times")
    quantity_column: str | None = _column("the events' quantities")
    basket_column: str | None = _column("the events' baskets")
    event_column: str | None = _column("event types")
    event_weights: Mapping[str, float] | None = _option(
        None, _weights, "TYPE=W,..", "What each type of event counts for, as in view=0.2,purchase=1."
    )
    scale: tuple[float, float] | None = _option(
        None, _scale, "LOW HIGH", "The rating scale. By default, the least and greatest rating."
    )
    unrated: float | None = _option(
        None, _rating, "VALUE", "A rating that means 'not rated', such as 0 or 99."
    )
    anonymous: tuple[str, ...] | None = _option(
        None, _ids, "VALUE...", "A user id that stands for nobody, such as guest. May be repeated."
    )
    skip_bad_rows: bool = _option(False, _truth, None, "List bad rows in skipped_rows instead of stopping.")
    table: str | None = _option(
        None, str, "NAME", "The table of a DuckDB file, sheet of a workbook, or file in a zip."
    )
    events_table: str | None = _option(None, str, "NAME", "The same for --events.")
    items_table: str | None = _option(None, str, "NAME", "The same for --items.")
    network_table: str | None = _option(None, str, "NAME", "The same for --network.")
    date_order: str | None = _option(
        None,
        one_of("day-first", "month-first"),
        "day-first|month-first",
        "How to read a date such as 01/02/2024.",
    )
    encoding: str | None = _option(
        None, _encoding, "NAME", "The encoding of text that is not UTF-8, UTF-16 or Windows-1252."
    )

    @property
    def weights_of_events(self) -> Mapping[str, float]:
        return self.event_weights or USUAL_EVENT_WEIGHTS

    def without(self, *names: str) -> InputOptions:
        return InputOptions.pick({name: value for name, value in self.chosen().items() if name not in names})

    def for_later_files(self) -> InputOptions:
        """Without the options that describe one file, and that a later file may contradict."""
        return self.without(*_OF_ONE_FILE)

    def over(self, earlier: InputOptions | None) -> InputOptions:
        return InputOptions.pick((earlier.chosen() if earlier else {}) | self.chosen())

    def for_pairs(self) -> InputOptions:
        """The options that also hold for a file of users and items that comes with the ratings."""
        shared = ("user_column", "item_column", "table", "encoding", "skip_bad_rows")
        return InputOptions.pick({name: getattr(self, name) for name in shared})

    def for_other_files(self, scale: tuple[float, float] | None = None) -> InputOptions:
        """The options that also hold for a file that comes with the ratings, which has columns of its own."""
        return InputOptions(
            scale=scale,
            skip_bad_rows=self.skip_bad_rows,
            items_table=self.items_table,
            network_table=self.network_table,
        )


_OF_ONE_FILE = [
    option.name for option in fields(InputOptions) if option.name.endswith(("_column", "table", "encoding"))
]


@dataclass(frozen=True)
class Settings(Options):
    """What decides a model's predictions, given its ratings."""

    method: str = _option(
        "fused_weighted", method_name, "|".join(METHOD_NAMES), "The method behind `predictions`."
    )
    trust: str = _option(
        "weight",
        one_of("weight", "scale", "off"),
        "weight|scale|off",
        "Whether helpfulness votes weight a rating, scale it, or do neither.",
    )
    min_trust: float = _option(
        0.0, number(0, 1), "R", "Drop ratings whose share of helpful votes is below R."
    )
    unvoted: str = _option(
        "keep", one_of("keep", "drop"), "keep|drop", "What to do with ratings that nobody voted on."
    )
    shrinkage: float = _option(
        20.0, number(0, 1e9), "L", "The support at which a shrunk method and the baseline count equally."
    )
    neighbors: int = _option(40, number(1, 1e5, whole=True), "K", "How many neighbours vote in a kNN method.")
    similarity: str = _option(
        "pearson", one_of("pearson", "cosine"), "pearson|cosine", "How users are compared."
    )
    hops: int = _option(1, number(1, 4, whole=True), "H", "How many steps trust travels from user to user.")
    exclude_suspicious: bool = _option(
        False, _truth, None, "Learn nothing from the users in suspicious_users."
    )
    rank_by: str = _option(
        "score", one_of("score", "prediction"), "score|prediction", "What orders a user's list."
    )
    max_history: int = _option(
        200,
        number(1, 1e9, whole=True),
        "N",
        "How many of a user's best-liked and latest items their list starts from.",
    )

    def facts(self) -> dict[str, str]:
        """The settings as model_info holds them."""
        return {option.name: str(getattr(self, option.name)).lower() for option in fields(self)}


@dataclass(frozen=True)
class ListRules(Options):
    """What the lists may show of a catalogue."""

    available: str | None = _option(
        None, _condition, "SQL", "List only the items that meet this condition on the columns of --items."
    )
    max_per: MaxPer | None = _option(
        None, max_per, "COLUMN N", "List at most N items with the same value in COLUMN. 0 lifts the limit."
    )

    def over(self, stored: ListRules) -> ListRules:
        """These rules in place of the `stored` ones, less those that they lift."""
        available, limit = self.available or stored.available, self.max_per or stored.max_per
        return ListRules(
            None if str(available).strip().lower() == "true" else available,
            limit if limit and limit.n else None,
        )

    def facts(self) -> dict[str, str | None]:
        """The rules as model_info holds them."""
        limit = json.dumps(self.max_per, ensure_ascii=False) if self.max_per else None
        return {"available": self.available, "max_per": limit}


@dataclass(frozen=True)
class Resources(Options):
    threads: int | None = _option(
        None, number(1, 1024, whole=True), "N", "Threads to use. By default, all cores."
    )
    memory_limit: str | None = _option(
        None, _size, "SIZE", "DuckDB's memory limit, such as 4GB. Work past it spills to disk."
    )
    work_dir: str | None = _option(
        None,
        _folder,
        "DIR",
        "Where temporary files go. By default, beside a model being written, else the system's.",
    )
    engine: Any = _option(
        "duckdb", _engine, "duckdb|spark", "What computes the relations that pair up ratings."
    )
    master: str | None = _option(None, str, "URL", "Spark's master. By default, the one in Spark's settings.")
    max_hours: float = _option(4.0, number(0, 1e6), "H", "Refuse a job that is estimated to take longer.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.master and self.engine != "spark":
            raise UsageError("--master goes with --engine spark.")


def refuse_unknown(options: Mapping[str, Any], *groups: type[Options]) -> None:
    known = [option.name for group in groups for option in fields(group)]
    for name in options:
        if name not in known:
            choices = get_close_matches(name, known, n=1) or known
            raise UsageError(f"There is no option {name!r}. Use {' or '.join(choices)}.")
