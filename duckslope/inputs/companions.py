"""The smaller inputs: stated trust, verdicts, pairs of user and item, and a visitor's ratings."""

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Network
from duckslope.inputs.layouts import NETWORK, PAIRS, USER, VERDICTS, VISITOR, VISITOR_EVENTS, Layout
from duckslope.inputs.sources import Inputs
from duckslope.inputs.staging import staging
from duckslope.settings import InputOptions

log = logging.getLogger("duckslope")


def read_pairs(
    engine: Engine, inputs: Inputs, options: InputOptions, remembered: InputOptions | None = None
) -> str:
    """A table of `file_number`, `line`, `user_id` and `item_id`."""
    with staging(engine, inputs, PAIRS, options, remembered) as staged:
        return staged.store("pair_rows")


def read_visitor(engine: Engine, inputs: Inputs, options: InputOptions, user: str | None) -> dict[str, float]:
    """The rating of each item."""
    rows = _rows_of_one(engine, inputs, VISITOR, options, user)
    return {row["item_id"]: row["rating"] for row in rows}


def read_visitor_events(
    engine: Engine, inputs: Inputs, options: InputOptions, remembered: InputOptions, user: str | None
) -> list[dict[str, Any]]:
    """The `item_id`, `event` and `quantity` of each."""
    return _rows_of_one(engine, inputs, VISITOR_EVENTS, options, user, remembered)


def _rows_of_one(
    engine: Engine,
    inputs: Inputs,
    layout: Layout,
    options: InputOptions,
    user: str | None,
    remembered: InputOptions | None = None,
) -> list[dict[str, Any]]:
    """If a `user` is named and the input has a column of users, the rows of the others are left out."""
    layout = layout if user is None else replace(layout, optional=(*layout.optional, USER))
    with staging(engine, inputs, layout, options, remembered) as staged:
        has_users = any(USER in source.columns.positions for source in staged.sources)
        return staged.rows("visitor_rows", user_id=user if has_users else None)


def read_network(
    engine: Engine, inputs: Inputs | None, options: InputOptions, remembered: InputOptions | None = None
) -> Network | None:
    if inputs is None:
        return None
    with staging(
        engine, inputs, NETWORK, options.for_other_files(scale=(0, 1)), options.over(remembered)
    ) as staged:
        table = staged.store("link_rows")
    if not (n_links := engine.count(table)):
        raise DuckslopeError(
            f"There are no links in {staged.names}. Give a truster and a trustee in each row."
        )
    log.info(f"{staged.names}: kept {n_links:,} of {staged.profile['n_read']:,} trust links.")
    return Network(table, Path(inputs).name if isinstance(inputs, str | os.PathLike) else "table")


def read_verdicts(engine: Engine, inputs: Inputs | None, options: InputOptions) -> str | None:
    """A table of `user_id`, as text, and `is_fake`, which is NULL where a row leaves that open."""
    if inputs is None:
        return None
    with staging(engine, inputs, VERDICTS, options.for_other_files()) as staged:
        for row in staged.rows("unclear_verdict"):
            raise DuckslopeError(f"{staged.place(row)}: {row['problem']}")
        return staged.store("verdict_rows")
