"""Lends matrices to the templates that go through the ratings, and takes their sums back."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from duckslope.graph.run import Run
from duckslope.graph.templates import Side

# A row, or a value, for each user or each item that has a trusted rating, in the order of their keys.
Array = NDArray[np.float64]

OTHER_SIDE: Mapping[Side, Side] = {"user": "item", "item": "user"}


class Passes:
    def __init__(self, run: Run) -> None:
        self.run = run
        (moments,) = run.rows("rating_moments")
        self.mean: float = moments["mean"]
        self.variance: float = moments["variance"]
        rated = {side: run.arrow("side_weights", side=side) for side in OTHER_SIDE}
        self._keys = {side: rows["key"].to_numpy() for side, rows in rated.items()}
        # The total weight of each user's and each item's ratings.
        self.weights: dict[Side, Array] = {side: rows["weight"].to_numpy() for side, rows in rated.items()}

    def sums(self, template: str, side: Side, /, others: Array, own: Array | None = None) -> Array:
        """A template's sums for each row of the side. It reads each matrix as `column_0` and so on."""
        with ExitStack() as stack:
            lent = {"others": stack.enter_context(self._lent(OTHER_SIDE[side], _columns(others)))}
            if own is not None:
                lent["own"] = stack.enter_context(self._lent(side, _columns(own)))
            width = (others if own is None else own).shape[1]
            keys, *columns = self.run.arrow(template, side=side, n=width, **lent).columns
        found = np.zeros((len(columns), len(self._keys[side])))
        rows = np.searchsorted(self._keys[side], keys.to_numpy())
        for place, column in zip(found, columns, strict=True):
            place[rows] = column.to_numpy()
        return found.T

    def store(
        self, template: str, of: Side | None, columns: Mapping[str, NDArray[Any]], /, **arguments: Any
    ) -> str:
        """A template's rows in a new table. It reads each matrix, `of` a side or none, as arrays."""
        arrays = {
            name: pa.FixedSizeListArray.from_arrays(one.ravel(), one.shape[1]) if one.ndim > 1 else one
            for name, one in columns.items()
        }
        with self._lent(of, arrays) as table:
            return self.run.store(template, table=table, **arguments)

    def _lent(self, side: Side | None, columns: Mapping[str, Any]) -> AbstractContextManager[str]:
        return self.run.engine.lend(pa.table({"key": self._keys[side], **columns} if side else columns))


def _columns(matrix: Array) -> dict[str, Array]:
    return {f"column_{number}": column for number, column in enumerate(np.ascontiguousarray(matrix.T))}
