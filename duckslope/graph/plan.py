"""What decides the SQL, apart from the dataset."""

from dataclasses import dataclass, field

from duckslope.settings import Settings

LIST_LENGTH = 50


@dataclass(frozen=True)
class Sizes:
    """Facts about the data that templates write in as constants. The defaults are right for any data."""

    weighted: bool = True
    n_users: int = 2**31
    n_items: int = 2**31
    n_trusted: int = 0
    n_events: int = 0
    # The pairs of a user and an item with a rating or an event.
    n_seen: int = 0
    low: float | None = None
    high: float | None = None
    # Ordered pairs of ratings that share an item, and that share a user.
    user_pair_work: int = 0
    item_pair_work: int = 0

    def pair_work(self, side: str) -> int:
        return self.user_pair_work if side == "user" else self.item_pair_work

    @property
    def onward_work(self) -> float:
        """The rows from the mean user's items, through all of their raters, on to those raters' items."""
        return self.user_pair_work / self.n_users * self.item_pair_work / max(1, self.n_trusted)

    def most_pairs(self, side: str) -> int:
        """The most ordered pairs of users, or of items, that can have statistics."""
        return min((self.n_users if side == "user" else self.n_items) ** 2, self.pair_work(side))


@dataclass(frozen=True)
class Plan:
    settings: Settings = field(default_factory=Settings)
    sizes: Sizes = Sizes()
    # What is computed once and stored. Other pairs are computed where they are needed, with the same result.
    stored_user_statistics: tuple[str, ...] = ()
    stored_item_statistics: tuple[str, ...] = ()
    stores_liked_pairs: bool = False
    # This one does change a result: item_knn then draws on each item's nearest items alone.
    stores_nearest_items: bool = False
    list_length: int = LIST_LENGTH
    # Further values of --neighbors that the same pass must serve.
    swept_neighbors: tuple[int, ...] = ()
    # The rows that one block goes through, and how many blocks run at once.
    block_rows: int = 1
    threads: int = 1

    @property
    def neighbor_counts(self) -> list[int]:
        return sorted({self.settings.neighbors, *self.swept_neighbors})

    @property
    def most_neighbors(self) -> int:
        return self.neighbor_counts[-1]
