"""The one form that every reader delivers."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.layouts import HELPFUL, ROLES, TIME, Role

_RATING_COLUMNS = [role.column for role in ROLES]


@dataclass(frozen=True)
class Source:
    name: str
    # Which column was taken for what, in words.
    description: str
    # What each column of the cells holds.
    kinds: dict[str, str]
    # The columns beyond a rating's, with their names in the input.
    extras: dict[str, str]
    # The user id that stands for no user in particular.
    anonymous: str | None
    has_header: bool
    # The name in the header of each column of the cells.
    header: dict[str, str]


class Cells(NamedTuple):
    """An input's unparsed values: a column per role, plus `line` and `problem`."""

    source: Source
    # Or the name of a scratch table, whose rows are in the order of their lines and have no problem.
    table: "pa.Table | str"


def _narrowed(role: Role, text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Text as numbers if all of it is, and ids only if they print back the same. It only saves time later."""
    is_id = role.column.endswith("_id")
    for kind in [pa.int64()] * (role.column != "rating") + [pa.float64()] * (not is_id):
        with suppress(pa.ArrowInvalid):
            # A cast that fails does so only at the end, so a few values go first.
            text[:100].cast(kind)
            numbers = text.cast(kind)
            if not is_id or numbers.cast(text.type).equals(text):
                return numbers
    return text


def _simplified(
    source: str, role: Role, column: pa.ChunkedArray, *, is_text: bool = False
) -> tuple[pa.ChunkedArray, str]:
    """The column in a type that parsed_rows.sql reads, and that type's kind."""
    kind = column.type
    if role.column not in _RATING_COLUMNS and not is_text:
        return column, "typed"
    if pa.types.is_dictionary(kind):
        return _simplified(source, role, column.cast(kind.value_type))
    if pa.types.is_null(kind):
        return column.cast(pa.int8()), "nothing"
    if pa.types.is_integer(kind):
        return column, "number" if kind == pa.uint64() else "integer"
    if pa.types.is_floating(kind) and not role.column.endswith("_id") and kind != pa.float64():
        # By way of text, 3.7 in 32 bits stays 3.7.
        return column.cast(pa.string()).cast(pa.float64()), "number"
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return column, "number"
    if role is TIME and (pa.types.is_timestamp(kind) or pa.types.is_date(kind)):
        return column.cast(pa.timestamp("us"), safe=False), "time"
    if role is HELPFUL and isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType):
        import pyarrow.compute as pc

        return pc.binary_join(column.cast(pa.list_(pa.string())), "/"), "text"
    if kind in (pa.string(), pa.large_string()):
        numbers = _narrowed(role, column) if role.column in _RATING_COLUMNS and len(column) else column
        return (column, "text") if numbers is column else _simplified(source, role, numbers)
    if kind == pa.uuid():
        return column, "uuid"
    try:
        return (
            (column.cast(pa.int8()), "integer")
            if kind == pa.bool_()
            else (column.cast(pa.large_string()), "text")
        )
    except pa.ArrowException:
        raise DuckslopeError(
            f"In {source}, the column for the {role.noun} holds {kind}, not text or numbers. {role.fix}"
        ) from None


def make_cells(
    source: str,
    names: Sequence[str],
    positions: Mapping[Role, int],
    values: Sequence[pa.ChunkedArray],
    lines: pa.Array | None = None,
    problems: pa.Array | None = None,
    anonymous: str | None = None,
) -> Cells:
    """`values` has a column for each of `positions`. Inputs that are text have `lines`."""
    columns = dict(zip(positions, values, strict=True))
    n_rows = len(values[0])
    given = {role.column for role in columns}
    absent = {role: pa.nulls(n_rows) for role in ROLES if role.column not in given}
    columns |= absent
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        results = pool.map(
            lambda role: _simplified(source, role, columns[role], is_text=lines is not None), columns
        )
        simple = dict(zip(columns, results, strict=True))
    table = pa.Table.from_arrays(
        [
            *(column for column, _ in simple.values()),
            pa.arange(1, n_rows + 1) if lines is None else lines,
            pa.nulls(n_rows, pa.string()) if problems is None else problems,
        ],
        names=[*(role.column for role in simple), "line", "problem"],
    )
    description = ", ".join(
        role.column + ("" if names[index] == role.column else f" from {names[index].strip()[:40]!r}")
        for role, index in positions.items()
    )
    has_header = names[0] != "column_1"
    kinds = {role.column: kind for role, (_, kind) in simple.items()}
    extras = {
        role.column: "title" if names[index] == "column_2" else " ".join(names[index].split())
        for role, index in positions.items()
        if role.column not in _RATING_COLUMNS
    }
    header = {role.column: names[index] for role, index in positions.items() if has_header}
    return Cells(Source(source, description, kinds, extras, anonymous, has_header, header), table)
