"""Checked inputs, as tables of an engine. A build, an update, a forget and a fold each make one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from duckslope.settings import InputOptions


@dataclass(frozen=True)
class Catalog:
    """Titles and attributes: a table of `item_id`, as text, and `columns`."""

    table: str
    columns: tuple[str, ...]
    title: str | None
    # The input that it has just been read from; None if a model held it.
    source: str | None = None


@dataclass(frozen=True)
class Network:
    """Stated trust: a table of `truster` and `trustee`, as text, and `trust`."""

    table: str
    source: str


@dataclass(frozen=True)
class Dataset:
    # Tables with at least the columns of the relations of the same names.
    ratings: str
    skipped_rows: str | None = None
    added_ratings: str | None = None
    catalog: Catalog | None = None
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
    def title(self) -> str | None:
        return self.catalog.title if self.catalog else None
