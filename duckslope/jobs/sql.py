"""A user's own query, which may open the files that it names and no others."""

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

lazy import pyarrow as pa

from duckslope.engines import Engine
from duckslope.jobs.session import Session
from duckslope.quoting import identifier, literal
from duckslope.settings import Resources


def run_query(session: Session, query: str, parameters: Sequence[Any] | None) -> pa.Table:
    return session.engine.arrow(query, "run the query", parameters)


def named_files(query: str, parameters: Sequence[Any] | None) -> set[str]:
    """Every text in a query that could be the name of a file, and the files that it matches as a pattern."""
    found = re.findall(r"""'((?:[^']|'')*)'|"([^"]*)"|(\w+(?:\.\w+)+)""", query)
    texts = [single.replace("''", "'") or double or bare for single, double, bare in found]
    for value in parameters.values() if isinstance(parameters, dict) else parameters or ():
        texts += [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]
    # A file's name has an ending or a folder, and text such as '%' or '*' is no pattern of files.
    names = {text for text in texts if re.search(r"[./\\]\w", text) or os.path.lexists(text)}
    names |= {os.path.expanduser(name) for name in names}  # noqa: PTH111
    matches = {match for name in names for match in glob.glob(name, recursive=True)}  # noqa: PTH207
    # COPY writes over a file by way of one with this prefix.
    drafts = {os.fspath(Path(name).parent / f"tmp_{Path(name).name}") for name in names}
    return names | matches | drafts


def widened(session: Session, files: set[str]) -> Session:
    """A new session that reaches these files too, with the same variables. A seal cannot be loosened."""
    variables = session.engine.rows("select name, value, type from duckdb_variables()", "read the variables")
    wider = Session(session.file.path, session.engine.resources, session.files | files)
    for row in variables:
        value = f"cast({literal(row['value'])} as {row['type']})"
        wider.engine.execute(f"set variable {identifier(row['name'])} = {value}", "keep the variables")
    session.close()
    return wider


def as_text(column: pa.Array) -> list[str | None]:
    """The values as DuckDB writes them."""
    with Engine(Resources()) as engine, engine.lend(pa.table({"value": column})) as table:
        return [
            row["text"] for row in engine.rows(f"select cast(value as varchar) as text from {table}", "print")
        ]
