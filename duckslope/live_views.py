"""Notices a query that is about to compute a live view for every user."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import duckdb

from duckslope.catalog import model_relations
from duckslope.engine import Engine
from duckslope.errors import DuckslopeError

log = logging.getLogger("duckslope")


def warn_of_all_users(engine: Engine, query: str, parameters: Sequence[Any] | None) -> None:
    live = [name for name, template in model_relations().items() if "filter by user_id" in template.summary]
    if not (named := re.search(rf"\b({'|'.join(live)})\b", query, re.IGNORECASE)):
        return
    # A query that is at fault gets its message when it runs.
    with suppress(DuckslopeError, duckdb.Error):
        selects = [s.query for s in duckdb.extract_statements(query) if s.type == duckdb.StatementType.SELECT]
        if any(_reads_all_users(engine, select, parameters) for select in selects):
            log.warning(
                f"{named[0]} is computed on demand, and this query may compute it for every user. "
                "Add `where user_id = ...`, or score a table of pairs with `duckslope predict --pairs`."
            )


def _reads_all_users(engine: Engine, select: str, parameters: Sequence[Any] | None) -> bool:
    (row,) = engine.rows(f"explain (format json) {select}", "plan the query", parameters)
    scans = re.findall(
        r'\{[^{}]*"Table": "[^"]*(?:_keyed_ratings|_user_profiles)"[^{}]*\}', row["explain_value"]
    )
    return bool(scans) and not any(re.search(r'(?s)"Filters":.*user_id', scan) for scan in scans)
