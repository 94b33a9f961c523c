"""Parses one input, after learning what only a whole column can tell."""

from dataclasses import dataclass
from typing import Any

from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.layouts import (
    ITEM,
    QUANTITY,
    RATING,
    RATINGS,
    ROLE_COLUMNS,
    STORED,
    STORED_EVENTS,
    TIME,
    USER,
)
from duckslope.inputs.readers import Cells, Request
from duckslope.inputs.roles import Columns

_KINDS = {"BIGINT": "integer", "DOUBLE": "number", "TIMESTAMP": "time", "VARCHAR": "text"}
# What each finding of doubtful_roles.sql means, and what to do about it.
_DOUBTS = {
    "swapped": "the first column looks like items and the second like users. "
    "Give --user-column 2 --item-column 1 or, if the order is right, --user-column 1 --item-column 2",
    "dated": "dates stand where ids should be. Give --user-column, --item-column and --rating-column",
    "rating_second": "the second column looks more like ratings than the third. "
    "Give --item-column and --rating-column",
}


@dataclass(frozen=True)
class Parsed:
    # The input's name in messages, and in the model, where a folder's name could give away a user.
    name: str
    stored_name: str
    columns: Columns
    is_typed: bool
    # The row of time_form.sql.
    times: dict[str, Any]
    # What the summary says about it.
    description: str


def parse(cells: Cells, request: Request, file_number: int, stored_name: str) -> tuple[Parsed, str, str]:
    """What was learnt, a query of parsed_rows.sql, and what decides that query's columns and types."""
    engine, columns = request.engine, cells.columns
    constants = {
        role.column: request.partitions[columns.names[at]]
        for role, at in columns.positions.items()
        if role.column not in columns.own
    }
    absent = [column for column in ROLE_COLUMNS if column not in columns.own | constants]
    view = engine.define(
        select("all_cells", cells=f"({cells.select})", constants=constants, absent=absent), request.task
    )
    request.cleanup.callback(engine.drop, view)
    types = {column: str(kind) for column, kind in engine.columns(view).items()}
    kinds = {column: "nothing" if column in absent else _KINDS[types[column]] for column in ROLE_COLUMNS}
    anonymous = (*cells.anonymous, *(request.options.anonymous or ()), *(request.remembered.anonymous or ()))

    def holds_only(column: str, form: str) -> bool:
        other = select("first_other_cell", cells=view, column=column, form=form, ignored=anonymous)
        return kinds[column] == "text" and not engine.rows(other, request.task)

    if request.layout is RATINGS and {USER, ITEM} & {*columns.assumed}:
        _check_roles(view, columns, request)
    times = _time_form(view, kinds, columns, request)
    ids = () if request.layout in (STORED, STORED_EVENTS) else (USER.column, ITEM.column)
    rows = select(
        "parsed_rows",
        cells=view,
        file_number=file_number,
        kinds=kinds,
        attributes={
            role.column: types[role.column] for role in columns.positions if role.column not in kinds
        },
        layout=request.layout,
        times=times,
        anonymous=anonymous,
        whole_ids=[c for c in ids if holds_only(c, "whole number") and not holds_only(c, "no point")],
        has_thumbs=holds_only(RATING.column, "truth value"),
        has_decimal_comma=kinds[QUANTITY.column] == "text" and _has_decimal_comma(view, request),
    )
    notes = f" ({'; '.join(request.notes)})" if request.notes else ""
    description = ". ".join([columns.description + notes, *(hint.rstrip(".") for hint in columns.hints)])
    parsed = Parsed(request.name, stored_name, columns, cells.is_typed, times, description)
    return parsed, rows, str((types, absent, times["is_unclear"], bool(anonymous)))


def _check_roles(cells: str, columns: Columns, request: Request) -> None:
    if doubt := request.engine.value(select("doubtful_roles", cells=cells), request.task):
        raise DuckslopeError(f"{request.name} has {columns.description}, but {_DOUBTS[doubt]}.")


def _has_decimal_comma(cells: str, request: Request) -> bool:
    (form,) = request.engine.rows(select("quantity_form", cells=cells), request.task)
    if unclear := form["unclear_quantity"]:
        raise DuckslopeError(
            f"In {request.name}, the point in the quantity {unclear} could group thousands or mark decimals. "
            "Export the file with no thousands marks, or convert the column with --events-query."
        )
    return bool(form["has_decimal_comma"])


def _time_form(cells: str, kinds: dict[str, str], columns: Columns, request: Request) -> dict[str, Any]:
    if kinds[TIME.column] in ("time", "nothing"):
        return {"number_form": None, "date_order": None, "is_unclear": False}
    (times,) = request.engine.rows(select("time_form", cells=cells, kinds=kinds), request.task)
    if times["number_form"] == "count":
        if TIME in columns.assumed:
            raise DuckslopeError(
                f"{request.name} has no header, and its fourth column holds small numbers, which are no "
                "times. Say what it is with --rating-column 4 or --time-column 4, or leave it out with "
                "--time-column none."
            )
        request.notes.append("the times are small numbers, kept in order as seconds of 1970")
    times["date_order"] = request.options.date_order or times["date_order"]
    return times | {"is_unclear": times["date_order"] is None and times["unclear_date"] is not None}
