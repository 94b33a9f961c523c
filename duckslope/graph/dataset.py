"""Checked inputs, as tables of an engine. A build, an update, a forget and a fold each make one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from duckslope.settings import InputOptions, ListRules


@dataclass(frozen=True)
class Catalog:
    """Titles and attributes: a table of `item_id`, as text, and `columns`."""

    table: str
    columns: tuple[str, ...]
    title: str | None
    # The input that it has just been read from; None if a model held it.
    source: str | None = None
    # jobs/catalog.py fills in the rest: the type of item ids, a table of those that may be listed and their
    # number, and whether each column that describes an item is text, a number, a date or an embedding.
    id_type: str = "varchar"
    available: str = "available_items"
    n_available: int = 0
    kinds: Mapping[str, str] = field(default_factory=dict)

    @property
    def embedding(self) -> str | None:
        return next((name for name, kind in self.kinds.items() if kind == "embedding"), None)


@dataclass(frozen=True)
class Network:
    """Stated trust: a table of `truster` and `trustee`, as text, and `trust`."""

    table: str
    source: str


@dataclass(frozen=True)
class Dataset:
    # Tables with at least the columns of the relations of the same names. It has ratings, events or both.
    ratings: str | None
    skipped_rows: str | None = None
    added_ratings: str | None = None
    events: str | None = None
    added_events: str | None = None
    catalog: Catalog | None = None
    rules: ListRules = field(default_factory=ListRules)
    network: Network | None = None
    # A table of the shop's own decisions, one for each user: `user_id`, as text, and `is_fake`.
    verdicts: str | None = None
    # A table of the users and items to predict for in a batch.
    wanted: str | None = None
    # How the ratings were read, which includes the scale if that is stated.
    options: InputOptions = field(default_factory=InputOptions)
    sources: tuple[str, ...] = ()
    # What model_info says beside its counts.
    facts: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def tables(self) -> dict[str, str]:
        """Its ratings and its events, by the names of their relations."""
        return {name: table for name, table in [("ratings", self.ratings), ("events", self.events)] if table}

    @property
    def title(self) -> str | None:
        return self.catalog.title if self.catalog else None
