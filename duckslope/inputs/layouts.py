"""The kinds of input, and the roles that their columns play."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from duckslope.settings import InputOptions

_NAMES = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


def plain(name: str) -> str:
    """A column's name without case, spaces, punctuation or RecBole's type."""
    return re.sub(r":(token|float)$|[\W_]", "", name.strip()).lower()


@dataclass(frozen=True)
class Role:
    column: str
    noun: str
    option: str | None
    # Groups of known names, as in names.toml.
    names: Sequence[str] = field(compare=False)
    # What is found in a name that we do not know, but that may well be this role's.
    hint: str | None = None
    # Its column in the model, if that has another name.
    stored_as: str | None = None

    def requested(self, options: InputOptions) -> str | None:
        value: str | None = self.option and getattr(options, self.option)
        return value

    def matches(self, names: Sequence[str], requested: str | None = None) -> list[int]:
        """The positions of the `requested` column or, without one, of the best known name."""
        if requested is None:
            plain_names = list(map(plain, names))
            by_group = (
                [i for i, name in enumerate(plain_names) if name in group.split()] for group in self.names
            )
            return next(filter(None, by_group), [])
        exact = [i for i, name in enumerate(names) if name == requested]
        if exact or requested.isdecimal():
            return exact or [i for i in range(len(names)) if i + 1 == int(requested)]
        return [i for i, name in enumerate(names) if plain(name) == plain(requested)]


USER = Role("user_id", "user id", "user_column", _NAMES["user"])
ITEM = Role("item_id", "item id", "item_column", _NAMES["item_id"] + _NAMES["item"])
RATING = Role("rating", "rating", "rating_column", _NAMES["rating"])
HELPFUL = Role(
    "helpful_votes", "helpful votes", "helpful_column", _NAMES["helpful"], "help|useful|votes|thumb"
)
UNHELPFUL = Role("unhelpful_votes", "unhelpful votes", "unhelpful_column", _NAMES["unhelpful"])
TOTAL = Role("total_votes", "total votes", "total_column", _NAMES["total"])
TIME = Role("rated_at", "time", "time_column", _NAMES["time"], "date|time(?!nt)|created|posted|edat$|when")
QUANTITY = Role("quantity", "quantity", "quantity_column", _NAMES["quantity"], "quant|qty|count$|units")
BASKET = Role("basket_id", "basket id", "basket_column", _NAMES["basket"], "(order|basket|cart).*(id|no|ref)")
EVENT = Role("event", "event type", "event_column", _NAMES["event"], "^type$|event|action|behavio")
ROLES = (USER, ITEM, RATING, HELPFUL, UNHELPFUL, TOTAL, TIME, QUANTITY, BASKET, EVENT)
ROLE_COLUMNS = [role.column for role in ROLES]

# A link of trust has the shape of a rating, so it takes the same columns and checks.
TRUSTER = Role("user_id", "truster", None, _NAMES["truster"])
TRUSTEE = Role("item_id", "trustee", None, _NAMES["trustee"])
TRUST = Role("rating", "trust", None, _NAMES["trust"])
VERDICT = Role("rating", "verdict", None, _NAMES["verdict"], stored_as="is_fake")
TITLE = Role("title", "title", None, _NAMES["title"])


@dataclass(frozen=True)
class Layout:
    # A pattern for what a table, a sheet or a file of this kind is usually called.
    usual_part: str
    required: tuple[Role, ...]
    optional: tuple[Role, ...] = ()
    # The columns of a file with no header, in order.
    positional: tuple[Role, ...] = (USER, ITEM, RATING, TIME)
    # The option that names its table.
    table_option: str = "table"
    # Whether the other columns are read too, as attributes.
    keeps_others: bool = False
    # Whether a row with no user or no item is ordinary, as those of guests are, rather than bad.
    skips_missing_ids: bool = False
    # Whether a row with no user is kept.
    has_guests: bool = False
    # The option that gives it as a query.
    query_option: str = "query"

    @property
    def roles(self) -> tuple[Role, ...]:
        return self.required + self.optional

    @property
    def nouns(self) -> dict[str, str]:
        return {role.column: role.noun for role in (*ROLES, *self.roles)}


RATINGS = Layout(
    r"ratings?|u\.data", (USER, ITEM, RATING), (HELPFUL, UNHELPFUL, TOTAL, TIME), skips_missing_ids=True
)
# A model's own table, from which no row may drop out unasked.
STORED = Layout("ratings", RATINGS.required, (HELPFUL, TOTAL, TIME))
PAIRS = Layout("pairs", (USER, ITEM))
NETWORK = Layout("trust|network", (TRUSTER, TRUSTEE), (TRUST,), (TRUSTER, TRUSTEE, TRUST), "network_table")
REVIEWER = replace(USER, option=None, stored_as="user_id")
VERDICTS = Layout("verdicts?|labels?", (REVIEWER, VERDICT), positional=(REVIEWER, VERDICT))
VISITOR = Layout("ratings?", (ITEM, RATING), positional=(ITEM, RATING))

EVENT_TIME = replace(TIME, names=_NAMES["event_time"] + _NAMES["time"], stored_as="occurred_at")
EVENTS = Layout(
    "events?|orders?|order_?(lines|items)|interactions?",
    (USER, ITEM),
    (EVENT, QUANTITY, BASKET, EVENT_TIME),
    # A third column could be a quantity or a time.
    positional=(USER, ITEM),
    table_option="events_table",
    skips_missing_ids=True,
    has_guests=True,
    query_option="events_query",
)
STORED_EVENTS = replace(EVENTS, skips_missing_ids=False)
VISITOR_EVENTS = replace(EVENTS, required=(ITEM,), optional=(EVENT, QUANTITY), positional=(ITEM,))


def items_layout(options: InputOptions) -> Layout:
    """The layout of --items, whose id column may have the name that it has in the ratings."""
    first, *other_ids = _NAMES["item_id"]
    as_in_ratings = [plain(options.item_column)] if options.item_column else []
    key = Role("item_id", "item id", None, [first, *as_in_ratings, *other_ids, "id", *_NAMES["item"]])
    usual = r"items?|movies|products?|books|catalog(ue)?|u\.item"
    return Layout(usual, (key,), (TITLE,), (key, TITLE), "items_table", keeps_others=True)
