"""A large table is filled in blocks, which bound memory, stay in cache and run side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Keys(NamedTuple):
    first: int = 0
    last: int = 2**31 - 1

    @property
    def is_whole(self) -> bool:
        return self == Keys()


@dataclass(frozen=True)
class Block:
    """The users and items that one query works on."""

    user_keys: Keys = Keys()
    item_keys: Keys = Keys()
    # The work in it, for the progress bar.
    n_rows: int = 0
    # The ids of the first and the last user, for a block that reads a view.
    user_ids: tuple[int | str, int | str] | None = None


WHOLE = Block()


@dataclass(frozen=True)
class BlockWork:
    """The rows of one table, which an engine may compute in blocks or as a whole."""

    name: str
    table: str
    select: Callable[[Block], str]
    blocks: Callable[[], Sequence[Block]]
    reads: Sequence[str]
    key: Sequence[str]
    # Whether it pairs up ratings. Such a query is written in its best order, and is worth a cluster.
    is_pairwise: bool
    # Whether it only adds up groups with dense keys, which is quickest in a plain array.
    is_dense: bool
