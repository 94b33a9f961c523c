"""Moves the kept columns of text into DuckDB, where the memory limit holds, a batch at a time."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from duckslope.inputs.layouts import QUANTITY, RATING, ROLE_COLUMNS
from duckslope.inputs.pile import Pile
from duckslope.inputs.readers.request import Request

# A cast that fails does so only at the end, so this many values go first.
_TRIAL_VALUES = 100


def stored(batches: Iterable[pa.Table], request: Request) -> str:
    """A query of the rows that are not empty. There must be a batch, if only an empty one."""
    pile = Pile(request.engine, request.cleanup)

    def store(batch: pa.Table) -> None:
        filled = (pc.binary_length(text).cast(pa.bool_()) for text in batch.drop_columns("line").columns)
        rows = batch.filter(reduce(pc.or_kleene, filled))
        narrow = pa.table({name: _narrowed(name, rows[name]) for name in rows.column_names})
        with request.engine.lend(narrow) as lent:
            pile.add(f"from {lent}", narrow.schema, request.task)

    # One batch is stored while the next is split.
    with ThreadPoolExecutor(1) as pool:
        storing: Future[None] = pool.submit(lambda: None)
        for batch in batches:
            storing.result()
            storing = pool.submit(store, batch)
        storing.result()
    return " union all ".join(f"from {table}" for table in pile.tables.values())


def _narrowed(name: str, text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Text as numbers if all of it is, and ids only if they print back the same. It only saves time later."""
    if name not in ROLE_COLUMNS:
        return text
    is_id = name.endswith("_id")
    # The point in a quantity may group thousands.
    may_be_float = not is_id and name != QUANTITY.column
    for kind in [pa.int64()] * (name != RATING.column) + [pa.float64()] * may_be_float:
        with suppress(pa.ArrowInvalid):
            text[:_TRIAL_VALUES].cast(kind)
            numbers = text.cast(kind)
            if not is_id or numbers.cast(text.type).equals(text):
                return numbers
    return text
