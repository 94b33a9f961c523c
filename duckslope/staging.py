"""Parses inputs into scratch tables, and stops at anything that cannot be read one way only."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from duckslope.engine import Engine
from duckslope.errors import DuckslopeError
from duckslope.readers import RATINGS, Inputs, Layout, read_cells
from duckslope.settings import InputOptions
from duckslope.workspace import Workspace

if TYPE_CHECKING:
    import pyarrow as pa

    from duckslope.readers.cells import Source

log = logging.getLogger("duckslope")


@dataclass
class Staged:
    sources: list["Source"] = field(default_factory=list)
    # What the templates in sql/input need to read the scratch tables.
    variables: dict[str, Any] = field(default_factory=dict)
    profile: dict[str, Any] = field(default_factory=dict)
    # A date from an input in which nothing tells the day from the month.
    unclear_date: str | None = None
    date_order: str | None = None

    @property
    def names(self) -> str:
        return ", ".join(source.name for source in self.sources)

    def place(self, row: dict[str, Any]) -> str:
        return f"{self.sources[row['file_number']].name}, line {row['line']}"


def stage(workspace: Workspace, inputs: Inputs, layout: Layout, options: InputOptions) -> Staged:
    staged = Staged()
    common = {"nouns": layout.nouns, "required": [role.column for role in layout.required]}
    for number, (source, cells) in enumerate(read_cells(inputs, layout, options, workspace.engine)):
        if layout is RATINGS:
            log.info("%s: %s", source.name, source.description)
        staged.sources.append(source)
        with _as_cells(workspace.engine, cells):
            workspace.adopt("cells")
            times = _time_form(workspace, source, options)
            staged.unclear_date = staged.unclear_date or (
                times["unclear_date"] if times["is_unclear"] else None
            )
            staged.date_order = staged.date_order or times.get("date_order")
            facts = {
                "kinds": source.kinds,
                "extras": source.extras,
                "anonymous": source.anonymous,
                "times": times,
            }
            workspace.fill(f"input_{number}", "parsed_rows", file_number=number, **facts, **common)
    staged.variables = common | {
        "tables": [f"input_{number}" for number in range(len(staged.sources))],
        "file_names": [source.name for source in staged.sources],
        "options": options,
    }
    staged.profile = workspace.rows("input_profile", **staged.variables)[0]
    if staged.profile["n_bad"] and not options.skip_bad_rows:
        raise _bad_rows(workspace, staged, layout)
    return staged


@contextmanager
def _as_cells(engine: Engine, cells: "pa.Table | str") -> Iterator[None]:
    if not isinstance(cells, str):
        with engine.lend("cells", cells):
            yield
        return
    select = f"select *, rowid + 1 as line, cast(null as varchar) as problem from {cells}"
    engine.execute(f"create or replace view memory.main.cells as {select}", "read the rows")
    yield
    engine.execute(f"drop table {cells}", "read the rows")


def _time_form(workspace: Workspace, source: "Source", options: InputOptions) -> dict[str, Any]:
    if source.kinds["rated_at"] in ("time", "nothing"):
        return {"number_form": "unix", "is_unclear": False}
    times = workspace.rows("time_form", kinds=source.kinds)[0]
    if (
        not source.has_header
        and not options.time_column
        and times["n_numbers"] > 10
        and times["greatest_number"] <= 10
    ):
        raise DuckslopeError(
            f"{source.name} has no header, and its fourth column holds only numbers up to "
            f"{times['greatest_number']:g}, which are no times. Say what it is with --rating-column 4, "
            "or leave it out with --time-column none."
        )
    times["date_order"] = options.date_order or times["date_order"]
    return times | {"is_unclear": times["date_order"] is None and times["unclear_date"] is not None}


def _bad_rows(workspace: Workspace, staged: Staged, layout: Layout) -> DuckslopeError:
    (row,) = workspace.rows("first_bad_row", **staged.variables)
    n_bad = staged.profile["n_bad"]
    others = f" ({n_bad:,} rows are bad in all)" if n_bad > 1 else ""
    fix = "Correct the row, or leave bad rows out with --skip-bad-rows."
    if "outside the scale" in row["problem"] and layout is RATINGS:
        fix += " If the rating is right, give a wider --scale."
    elif n_bad > max(1, staged.profile["n_read"] / 2) and layout is RATINGS:
        fix = (
            "If a column was taken for the wrong thing, set it with an option such as --rating-column or "
            "--time-column (none ignores it). " + fix
        )
    return DuckslopeError(f"{staged.place(row)}: {row['problem']}{others}. {fix}")
