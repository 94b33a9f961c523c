"""Which column of an input holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from duckslope.errors import DuckslopeError
from duckslope.inputs.layouts import RATING, RATINGS, ROLES, Layout, Role, plain
from duckslope.settings import InputOptions, flag

QUERY_HINT = "A table of another shape or form can be read with --query."
# Enough to recognise a file by, and few enough for one message.
_SHOWN_NAMES, _SHOWN_LENGTH = 30, 40


class NoRatingColumnError(DuckslopeError):
    """The input may hold events."""


@dataclass(frozen=True)
class Columns:
    # Those of the input, then the keys of the partitions that it lies in.
    names: Sequence[str]
    positions: dict[Role, int]
    # The place of each column of the cells that the input holds itself, rather than its path.
    own: dict[str, int]
    has_header: bool
    # The roles that nothing but their place in the row was to go by.
    assumed: tuple[Role, ...]
    # The optional roles that nothing was found for, and that were not turned off.
    unfilled: tuple[Role, ...]

    @property
    def description(self) -> str:
        return ("" if self.has_header else "no header, so ") + ", ".join(
            name + ("" if self.names[at] == name else f" from {listed([self.names[at]])}")
            for role, at in self.positions.items()
            # A catalogue's own attributes have no known names, and need no mention.
            if role.names
            for name in [role.stored_as or role.column]
        )

    @property
    def hints(self) -> list[str]:
        """A sentence on each role that an unused column may hold."""
        unused = [name for at, name in enumerate(self.names) if at not in self.positions.values()]
        return [
            f"Not used: {listed(likely)}. If that is the {role.noun}, give {flag(role.option)}."
            for role in self.unfilled
            if role.hint and role.option
            if (likely := [name for name in unused if re.search(role.hint, plain(name))])
        ]


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name.strip()[:_SHOWN_LENGTH]) for name in names[:_SHOWN_NAMES])
    return shown + ", ..." * (len(names) > _SHOWN_NAMES)


def only_number_columns(names: Sequence[str]) -> bool:
    """Whether the names are what pandas, R, Spark, Polars or DuckDB write for want of real ones."""
    given = [plain(name) for name in names if name.strip()]
    series = [("", 0), ("v", 1), ("c", 0), ("column", 0), ("column", 1)]
    return any(given == [f"{stem}{n}" for n, _ in enumerate(given, first)] for stem, first in series)


def count_known_names(cells: Sequence[str], layout: Layout, options: InputOptions) -> int:
    known = {name for role in layout.roles for group in role.names for name in group.split()}
    known |= {
        plain(name) for role in layout.roles if (name := role.requested(options)) and not name.isdigit()
    }
    return len((known - {""}).intersection(map(plain, set(cells))))


def recalled(
    options: InputOptions, remembered: InputOptions, names: Sequence[str], layout: Layout
) -> InputOptions:
    """The options, and each remembered choice of a column that this file does not contradict."""
    has_header = not only_number_columns(names)

    def holds(role: Role, choice: str) -> bool:
        if not (matches := role.matches(names, choice)):
            # With no header, a required column that went by an unusual name could be anywhere.
            return choice == "none" or (not has_header and role in layout.required)
        if not has_header or not choice.isdecimal() or choice in names:
            return True
        if known := role.matches(names):
            return matches[0] in known
        return not any(matches[0] in other.matches(names) for other in ROLES)

    choices: dict[str, Any] = {
        role.option: choice
        for role in layout.roles
        if role.option and not role.requested(options) and (choice := role.requested(remembered))
        if holds(role, choice)
    }
    return replace(options, **choices)


def assign_columns(
    source: str, names: Sequence[str], partitions: Sequence[str], layout: Layout, options: InputOptions
) -> Columns:
    has_header = not only_number_columns(names)
    # An unnamed column is an index that pandas or R has added.
    named = [at for at, name in enumerate(names) if name.strip()]
    is_positional = not has_header and (layout.keeps_others or len(named) <= len(layout.positional))
    by_place = dict(zip(layout.positional, named, strict=False)) if is_positional else {}
    found: dict[Role, int] = {}
    missing = []
    for role in sorted(layout.roles, key=lambda role: role.requested(options) is None):
        requested = role.requested(options)
        matches = [by_place[role]] if role in by_place and not requested else role.matches(names, requested)
        matches = matches or [len(names) + at for at in role.matches(partitions, requested)[:1]]
        if requested is None:
            matches = [at for at in matches if at not in found.values()]
        if len(matches) > 1:
            raise DuckslopeError(
                f"{source} has several columns that could be the {role.noun}: "
                f"{listed([names[at] for at in matches])}. {fix_for(role)}"
            )
        if matches and matches[0] in found.values():
            raise DuckslopeError(f"Column {requested} of {source} is given for two things. {fix_for(role)}")
        if matches:
            found[role] = matches[0]
        elif role in layout.required or requested not in (None, "none"):
            missing.append(role)
    if missing:
        has = f"Its columns are {listed(names)}" if has_header else f"It has {len(names)} and no header"
        hint = QUERY_HINT.replace("--query", flag(layout.query_option))
        failure = DuckslopeError
        if layout is RATINGS and RATING in missing:
            hint = f"If it holds orders, plays or clicks and no ratings, give it with --events. {hint}"
            failure = NoRatingColumnError
        raise failure(f"{source} has {_lacks(missing, options)}. {has}. {fix_for(*missing)} {hint}")
    others = [at for at in named if layout.keeps_others and at not in found.values()]
    unasked = [role for role in layout.roles if not role.requested(options)]
    positions = {role: found[role] for role in layout.roles if role in found}
    positions |= {Role(f"attribute_{at}", "attribute", None, ()): at for at in others}
    return Columns(
        [*names, *partitions],
        positions,
        {role.column: at for role, at in positions.items() if at < len(names)},
        has_header,
        assumed=tuple(role for role in unasked if role in by_place and found.get(role) == by_place[role]),
        unfilled=tuple(role for role in unasked if role not in found),
    )


def _lacks(roles: Sequence[Role], options: InputOptions) -> str:
    asked = [f"no column {name!r}" for role in roles if (name := role.requested(options))]
    unasked = " or ".join(f"the {role.noun}" for role in roles if not role.requested(options))
    return " and ".join([f"no column that is clearly {unasked}"] * bool(unasked) + asked)


def fix_for(*roles: Role) -> str:
    if options := [flag(role.option) for role in roles if role.option]:
        return f"Give the right name or position with {' and '.join(options)}."
    named = (f"the {role.noun} {role.stored_as or role.names[0].split()[0]!r}" for role in roles)
    return f"Name {' and '.join(named)}."
