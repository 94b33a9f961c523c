"""Lends matrices to the templates that go through the ratings, and takes their sums back."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from duckslope.graph.run import Run
from duckslope.graph.templates import Side

# A row, or a value, for each key of a side.
Array = NDArray[np.float64]

OTHER_SIDE: Mapping[Side, Side] = {"user": "item", "item": "user"}


class Passes:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._lengths = {"user": run.plan.sizes.n_users, "item": run.plan.sizes.n_items}
        # The total weight of each user's and each item's ratings.
        self.weights = {side: self.sums("side_weights", side)[:, 0] for side in OTHER_SIDE}

    def sums(self, template: str, side: Side, /, **matrices: Array) -> Array:
        """A template's columns for each key of the side. It reads the matrices as `column_0` and so on."""
        with ExitStack() as stack:
            arguments: dict[str, Any] = {
                name: stack.enter_context(self._lent({f"column_{k}": one for k, one in enumerate(matrix.T)}))
                for name, matrix in matrices.items()
            }
            if matrices:
                arguments["n"] = min(matrix.shape[1] for matrix in matrices.values())
            keys, *columns = self.run.arrow(template, side=side, **arguments).columns
        found = np.zeros((len(columns), self._lengths[side]))
        rows = keys.to_numpy()
        for place, column in zip(found, columns, strict=True):
            place[rows] = column.to_numpy()
        return found.T

    def store(self, template: str, columns: Mapping[str, Array], /, **arguments: Any) -> str:
        """A template's rows in a new table. It reads each matrix as one column of arrays."""
        arrays = {
            name: pa.FixedSizeListArray.from_arrays(one.ravel(), one.shape[1]) if one.ndim > 1 else one
            for name, one in columns.items()
        }
        width = max(one.shape[-1] for one in columns.values() if one.ndim > 1)
        with self._lent(arrays) as table:
            return self.run.store(template, table=table, n=width, **arguments)

    def _lent(self, columns: Mapping[str, Any]) -> AbstractContextManager[str]:
        keys = np.arange(len(next(iter(columns.values()))), dtype=np.int32)
        return self.run.engine.lend(pa.table({"key": keys, **columns}))
