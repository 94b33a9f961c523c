"""Gathers inputs into one relation of checked rows, and stops at a bad one."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duckslope.engines import Engine
from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.layouts import EVENTS, RATINGS, STORED, Layout
from duckslope.inputs.parsing import Parsed, parse
from duckslope.inputs.pile import Pile
from duckslope.inputs.readers import Request, read_input
from duckslope.inputs.sources import Inputs, Query, StoredTable, each_input, partitions_of, printable
from duckslope.settings import InputOptions, flag

log = logging.getLogger("duckslope")


@dataclass(frozen=True)
class Staged:
    engine: Engine
    sources: list[Parsed]
    # A view with the columns of checked_rows.sql.
    checked: str
    profile: dict[str, Any]

    @property
    def names(self) -> str:
        first, *others = (source.name for source in self.sources)
        return f"{first} and {len(others):,} more" if len(others) > 1 else " and ".join([first, *others])

    @property
    def unclear_date(self) -> str | None:
        """A date from an input in which nothing tells the day from the month."""
        return next((s.times["unclear_date"] for s in self.sources if s.times["is_unclear"]), None)

    @property
    def date_order(self) -> str | None:
        return next(filter(None, (source.times["date_order"] for source in self.sources)), None)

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
    """`remembered` has the options of an earlier file, which hold where they still make sense."""
    sources: list[Parsed] = []
    with ExitStack() as scratch:
        pile = Pile(engine, scratch)
        for entry in each_input(inputs):
            partitions = partitions_of(entry) if isinstance(entry, Path) else {}
            name = _name(entry)
            with ExitStack() as cleanup:
                shown = printable(entry) if partitions else name
                request = Request(
                    shown, layout, options, remembered or InputOptions(), engine, partitions, cleanup
                )
                source, rows, shape = parse(read_input(entry, request), request, len(sources), name)
                pile.add(rows, shape, request.task)
            # The parts of a folder would all say the same.
            is_new = not sources or source.description != sources[-1].description
            if is_new and (layout in (RATINGS, EVENTS) or request.notes or source.columns.assumed):
                log.info("%s: %s", source.name, source.description)
            sources.append(source)
        task, tables = "check the rows", list(pile.tables.values())
        checked = engine.define(select("checked_rows", tables=tables, options=options, layout=layout), task)
        scratch.callback(engine.drop, checked)
        staged = Staged(
            engine, sources, checked, engine.rows(select("input_profile", checked=checked), task)[0]
        )
        if staged.profile["n_bad"] and not options.skip_bad_rows:
            raise _bad_rows(staged, layout)
        yield staged


def _name(entry: Any) -> str:
    if isinstance(entry, Path | StoredTable):
        return printable(entry.name)
    return (
        "query"
        if isinstance(entry, Query)
        else "standard input"
        if isinstance(entry, str)
        else type(entry).__name__
    )


def _bad_rows(staged: Staged, layout: Layout) -> DuckslopeError:
    (row,) = staged.rows("first_bad_row")
    n_bad = staged.profile["n_bad"]
    others = f" ({n_bad:,} rows are bad in all)" if n_bad > 1 else ""
    fix = "Correct the row, or leave bad rows out with --skip-bad-rows."
    if row["is_off_scale"] and layout in (RATINGS, STORED):
        fix += " If the rating is right, give a wider --scale."
    elif n_bad > staged.profile["n_read"] / 2 and layout in (RATINGS, EVENTS):
        example = "--rating-column" if layout is RATINGS else "--quantity-column"
        fix = (
            f"If a column was taken for the wrong thing, set it with an option such as {example} or "
            "--time-column (none ignores it). "
            f"Values in another form can be converted with {flag(layout.query_option)}. {fix}"
        )
    return DuckslopeError(f"{staged.place(row)}: {row['problem']}{others}. {fix}")
