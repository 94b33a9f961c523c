"""Moves the kept columns of text into DuckDB, where the memory limit holds, a batch at a time."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import pyarrow as pa

from duckslope.inputs.layouts import RATING, ROLE_COLUMNS
from duckslope.inputs.pile import Pile
from duckslope.inputs.readers.request import Request

# A cast that fails does so only at the end, so this many values go first.
_TRIAL_VALUES = 100


def batch_of(rows: Iterable[tuple[int, Sequence[str]]], positions: Mapping[str, int], width: int) -> pa.Table:
    """Rows, each with its line. One of another width has a problem, and no cells: they could be anything."""
    kept: list[tuple[object, ...]] = []
    for line, row in rows:
        if len(row) != width:
            problem = f"the row has {len(row)} field{'s' * (len(row) > 1)}, not {width}"
            kept.append((*[None] * len(positions), line, problem))
        elif any(cells := [row[at] or None for at in positions.values()]):
            kept.append((*cells, line, None))
    types = dict.fromkeys(positions, pa.string()) | {"line": pa.int64(), "problem": pa.string()}
    return pa.table(list(zip(*kept, strict=True)) or [()] * len(types), pa.schema(types))


def stored(batches: Iterable[pa.Table], request: Request) -> str:
    """A query of all the rows. There must be a batch, if only an empty one."""
    pile = Pile(request.engine, request.cleanup)

    def store(batch: pa.Table) -> None:
        narrow = pa.table({name: _narrowed(name, batch[name]) for name in batch.column_names})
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
    for kind in [pa.int64()] * (name != RATING.column) + [pa.float64()] * (not is_id):
        with suppress(pa.ArrowInvalid):
            text[:_TRIAL_VALUES].cast(kind)
            numbers = text.cast(kind)
            if not is_id or numbers.cast(text.type).equals(text):
                return numbers
    return text
