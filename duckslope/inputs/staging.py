"""Parses inputs into scratch tables, and stops at anything that cannot be read one way only."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.readers import RATINGS, Inputs, Layout, StoredTable, read_cells
from duckslope.settings import InputOptions

if TYPE_CHECKING:
    import pyarrow as pa

    from duckslope.inputs.readers.cells import Source

log = logging.getLogger("duckslope")


@dataclass(frozen=True)
class Staged:
    engine: Engine
    sources: list["Source"]
    # A view with the columns of checked_rows.sql.
    checked: str
    profile: dict[str, Any]
    # A date from an input in which nothing tells the day from the month.
    unclear_date: str | None
    date_order: str | None

    @property
    def names(self) -> str:
        return ", ".join(source.name for source in self.sources)

    def place(self, row: dict[str, Any]) -> str:
        return f"{self.sources[row['file_number']].name}, line {row['line']}"

    def rows(self, template: str, **arguments: Any) -> list[dict[str, Any]]:
        return self.engine.rows(select(template, checked=self.checked, **arguments), f"check {self.names}")

    def store(self, template: str, **arguments: Any) -> str:
        return self.engine.store(select(template, checked=self.checked, **arguments), f"read {self.names}")


@contextmanager
def staging(
    engine: Engine,
    inputs: Inputs,
    layout: Layout,
    options: InputOptions,
    remembered: InputOptions | None = None,
) -> Iterator[Staged]:
    """`remembered` has the column choices of an earlier file, which hold where they still make sense."""
    sources: list[Source] = []
    tables, forms = [], []
    for source, cells in read_cells(inputs, layout, options, remembered or InputOptions(), engine):
        is_stored = isinstance(inputs, StoredTable)
        if layout is RATINGS and not is_stored:
            log.info("%s: %s", source.name, source.description)
        with _as_table(engine, cells) as table:
            times = _time_form(engine, table, source, options)
            parsed = select(
                "parsed_rows",
                cells=table,
                file_number=len(sources),
                source=source,
                layout=layout,
                times=times,
                whole_ids=[] if is_stored else _whole_ids(engine, table, source),
            )
            tables.append(engine.store(parsed, f"read {source.name}"))
        sources.append(source)
        forms.append(times)
    task = "check the rows"
    checked = engine.define(select("checked_rows", tables=tables, options=options, nouns=layout.nouns), task)
    staged = Staged(
        engine,
        sources,
        checked,
        profile=engine.rows(select("input_profile", checked=checked), task)[0],
        unclear_date=next((times["unclear_date"] for times in forms if times["is_unclear"]), None),
        date_order=next((times["date_order"] for times in forms if times.get("date_order")), None),
    )
    try:
        if staged.profile["n_bad"] and not options.skip_bad_rows:
            raise _bad_rows(staged, layout)
        yield staged
    finally:
        engine.drop(checked, *tables)


@contextmanager
def _as_table(engine: Engine, cells: "pa.Table | str") -> Iterator[str]:
    if not isinstance(cells, str):
        with engine.lend(cells) as table:
            yield table
        return
    numbered = f"select *, rowid + 1 as line, cast(null as varchar) as problem from {cells}"
    yield (view := engine.define(numbered, "read the rows"))
    engine.drop(view, cells)


def _whole_ids(engine: Engine, cells: str, source: "Source") -> list[str]:
    """The id columns whose text is all whole numbers, such as 42.0."""
    columns = [column for column in ("user_id", "item_id") if source.kinds[column] == "text"]
    return [
        c for c in columns if not engine.rows(select("first_text_id", cells=cells, column=c), "read the ids")
    ]


def _time_form(engine: Engine, cells: str, source: "Source", options: InputOptions) -> dict[str, Any]:
    if source.kinds["rated_at"] in ("time", "nothing"):
        return {"number_form": "unix", "is_unclear": False}
    (times,) = engine.rows(select("time_form", cells=cells, kinds=source.kinds), f"read {source.name}")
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


def _bad_rows(staged: Staged, layout: Layout) -> DuckslopeError:
    (row,) = staged.rows("first_bad_row")
    n_bad = staged.profile["n_bad"]
    others = f" ({n_bad:,} rows are bad in all)" if n_bad > 1 else ""
    fix = "Correct the row, or leave bad rows out with --skip-bad-rows."
    if row["is_off_scale"] and layout is RATINGS:
        fix += " If the rating is right, give a wider --scale."
    elif n_bad > max(1, staged.profile["n_read"] / 2) and layout is RATINGS:
        fix = (
            "If a column was taken for the wrong thing, set it with an option such as --rating-column or "
            "--time-column (none ignores it). " + fix
        )
    return DuckslopeError(f"{staged.place(row)}: {row['problem']}{others}. {fix}")
