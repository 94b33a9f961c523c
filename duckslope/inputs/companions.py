"""The smaller inputs: stated trust, pairs of user and item, and a visitor's ratings."""

import logging
import os
from pathlib import Path

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.dataset import Network
from duckslope.inputs.layouts import NETWORK, PAIRS, VISITOR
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


def read_visitor(engine: Engine, inputs: Inputs, options: InputOptions) -> dict[str, float]:
    """The rating of each item."""
    with staging(engine, inputs, VISITOR, options) as staged:
        return {row["item_id"]: row["rating"] for row in staged.rows("visitor_rows")}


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
