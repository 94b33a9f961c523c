"""Which column of an input holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from duckslope.errors import DuckslopeError
from duckslope.settings import InputOptions, flag


@dataclass(frozen=True)
class Role:
    column: str
    noun: str
    option: str | None
    # Known names, the most telling first. Two matches in one group are ambiguous.
    names: tuple[str, ...]

    def requested(self, options: InputOptions) -> str | None:
        value: str | None = self.option and getattr(options, self.option)
        return value

    @property
    def fix(self) -> str:
        if self.option:
            return f"Give the right one's name or position with {flag(self.option)}."
        return f"Name the right one {self.names[0].split()[0]!r}."


USER = Role(
    "user_id",
    "user id",
    "user_column",
    (
        "userid",
        "reviewerid customerid uid memberid clientid accountid raterid authorid visitorid shopperid buyerid",
        "user customer reviewer member client rater shopper buyer",
    ),
)
ITEM = Role(
    "item_id",
    "item id",
    "item_column",
    (
        "itemid",
        "parentasin",
        "productid movieid asin iid bookid isbn sku filmid jokeid gameid songid trackid articleid businessid",
        "item product movie book film joke game song track article",
    ),
)
RATING = Role(
    "rating",
    "rating",
    "rating_column",
    ("rating", "ratings score stars star overall starrating bookrating grade"),
)
HELPFUL = Role(
    "helpful_votes",
    "helpful votes",
    "helpful_column",
    ("helpfulvotes", "helpfulvote helpfulnessnumerator helpful helpfulness", "vote"),
)
TOTAL = Role("total_votes", "total votes", "total_column", ("totalvotes", "helpfulnessdenominator totalvote"))
TIME = Role(
    "rated_at",
    "time",
    "time_column",
    ("ratedat", "timestamp unixreviewtime", "date datetime reviewdate ratingdate createdat", "time"),
)
ROLES = (USER, ITEM, RATING, HELPFUL, TOTAL, TIME)

# A link of trust has the shape of a rating, so it takes the same columns and checks.
TRUSTER = Role("user_id", "truster", None, ("truster trustor trusterid trustorid", "userid user source from"))
TRUSTEE = Role("item_id", "trustee", None, ("trustee trusteeid", "otheruserid friendid friend target to"))
TRUST = Role("rating", "trust", None, ("trust", "value trustvalue weight"))


@dataclass(frozen=True)
class Layout:
    # What a table or a file of this kind is usually called.
    name: str
    required: tuple[Role, ...]
    optional: tuple[Role, ...] = ()
    # The columns of a file with no header, in order.
    positional: tuple[Role, ...] = (USER, ITEM, RATING, TIME)

    # Whether the other columns are read too, as attributes.
    keeps_others: bool = False

    @property
    def roles(self) -> tuple[Role, ...]:
        return self.required + self.optional

    @property
    def nouns(self) -> dict[str, str]:
        return {role.column: role.noun for role in (*ROLES, *self.roles)}


RATINGS = Layout("ratings", required=(USER, ITEM, RATING), optional=(HELPFUL, TOTAL, TIME))
PAIRS = Layout("pairs", required=(USER, ITEM))
NETWORK = Layout(
    "trust", required=(TRUSTER, TRUSTEE), optional=(TRUST,), positional=(TRUSTER, TRUSTEE, TRUST)
)
VISITOR = Layout("ratings", required=(ITEM, RATING), positional=(ITEM, RATING))
TITLE = Role(
    "title", "title", None, ("title", "name productname producttitle itemname itemtitle movietitle booktitle")
)


def items_layout(options: InputOptions) -> Layout:
    """The layout of --items, whose id column may have the name that it has in the ratings."""
    as_in_ratings = [_plain(options.item_column)] if options.item_column else []
    key = Role(
        "item_id", "item id", None, (ITEM.names[0], *as_in_ratings, *ITEM.names[1:-1], "id", ITEM.names[-1])
    )
    return Layout("items", required=(key,), optional=(TITLE,), positional=(key, TITLE), keeps_others=True)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def count_known_names(cells: Sequence[str], layout: Layout, options: InputOptions) -> int:
    known = {name for role in layout.roles for group in role.names for name in group.split()}
    known |= {
        _plain(name) for role in layout.roles if (name := role.requested(options)) and not name.isdigit()
    }
    return len((known - {""}).intersection(map(_plain, cells)))


def _matches(role: Role, names: Sequence[str], requested: str | None) -> list[int]:
    if requested is None:
        by_group = (
            [i for i, name in enumerate(names) if _plain(name) in group.split()] for group in role.names
        )
        return next(filter(None, by_group), [])
    exact = [i for i, name in enumerate(names) if name == requested]
    if exact or requested.isdecimal():
        return exact or [i for i in range(len(names)) if i + 1 == int(requested)]
    return [i for i, name in enumerate(names) if _plain(name) == _plain(requested)]


def recalled(
    options: InputOptions, remembered: InputOptions, names: Sequence[str], layout: Layout, *, has_header: bool
) -> InputOptions:
    """The options, and each remembered choice of a column that this file does not contradict."""

    def holds(role: Role, choice: str) -> bool:
        if not (matches := _matches(role, names, choice)):
            # With no header, a required column that went by an unusual name could be anywhere.
            return choice == "none" or (not has_header and role in layout.required)
        if not has_header or not choice.isdecimal() or choice in names:
            return True
        if known := _matches(role, names, None):
            return matches[0] in known
        return not any(matches[0] in _matches(other, names, None) for other in ROLES)

    choices: dict[str, Any] = {
        role.option: choice
        for role in layout.roles
        if role.option and not role.requested(options) and (choice := role.requested(remembered))
        if holds(role, choice)
    }
    return replace(options, **choices)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:30]) + (", ..." if len(names) > 30 else "")


def assign_columns(
    source: str, names: Sequence[str], layout: Layout, options: InputOptions, *, has_header: bool = True
) -> dict[Role, int]:
    """The position of each role's column. Without a header, `names` only says how many there are."""
    found: dict[Role, int] = {}
    is_positional = not has_header and (layout.keeps_others or len(names) <= len(layout.positional))
    for role in sorted(layout.roles, key=lambda role: role.requested(options) is None):
        requested = role.requested(options)
        matches = _matches(role, names, requested)
        if requested == "none" and not matches and role in layout.optional:
            continue
        if requested is None:
            if is_positional and role in layout.positional[: len(names)]:
                matches = [layout.positional.index(role)]
            matches = [index for index in matches if index not in found.values()]
        if len(matches) > 1:
            raise DuckslopeError(
                f"{source} has several columns that could be the {role.noun}: "
                f"{_listed([names[index] for index in matches])}. {role.fix}"
            )
        if matches and matches[0] in found.values():
            raise DuckslopeError(f"Column {requested} of {source} is given for two things. {role.fix}")
        if matches:
            found[role] = matches[0]
        elif requested is not None or role in layout.required:
            missing = (
                f"no column {requested!r}" if requested else f"no column that is clearly the {role.noun}"
            )
            columns = (
                f"Its columns are {_listed(names)}" if has_header else f"It has {len(names)} and no header"
            )
            raise DuckslopeError(f"{source} has {missing}. {columns}. {role.fix}")
    others = (
        i for i, name in enumerate(names) if layout.keeps_others and i not in found.values() and name.strip()
    )
    return {role: found[role] for role in layout.roles if role in found} | {
        Role(f"attribute_{index}", "attribute", None, ()): index for index in others
    }
