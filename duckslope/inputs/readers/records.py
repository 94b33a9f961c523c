"""Text in which each record names its fields: JSON, JSON lines, and SNAP's `key: value` blocks."""

import itertools
import re

import pyarrow as pa
import pyarrow.compute as pc

from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.readers.cells import Cells, make_cells
from duckslope.inputs.readers.request import Request
from duckslope.inputs.readers.text import MAX_LINE_BYTES, check_line_lengths, numbered_lines

MAX_JSON_DEPTH = 200
_SNAP_KEY = rb"(?:product|review|beer|wine)/(\w+):"


def is_json(text: bytes) -> bool:
    return re.match(rb'\s*(\[\s*[\[{\]]|\{\s*["\'}])', text) is not None


def is_snap(text: bytes) -> bool:
    return re.match(rb"\s*" + _SNAP_KEY, text) is not None


def _query(request: Request, template: str, records: pa.Table, **variables: object) -> pa.Table:
    with request.engine.lend(records) as lent:
        return request.engine.arrow(select(template, records=lent, **variables), f"read {request.name}")


def _check_depth(records: pa.Table, request: Request) -> None:
    brackets = pc.add(pc.count_substring(records["text"], "["), pc.count_substring(records["text"], "{"))
    for record in records.filter(pc.greater(brackets, MAX_JSON_DEPTH)).to_pylist():
        marks = (match[0] for match in re.finditer(r'"(?:[^"\\]|\\.)*+"?|[][{}]', record["text"]))
        depths = itertools.accumulate((mark in "[{") - (mark in "]}") for mark in marks)
        if any(depth > MAX_JSON_DEPTH for depth in depths):
            raise DuckslopeError(
                f"{request.name}, line {record['line']}: the JSON is nested past the limit of "
                f"{MAX_JSON_DEPTH} "
                "levels. Give one flat object for each rating."
            )


def _json_records(text: bytes, request: Request) -> pa.Table:
    """Each record's text, with its line or, in an array, its number."""
    if re.match(rb"\s*\{[^\n]*\}[ \t]*(\n|$)", text[:MAX_LINE_BYTES]):
        check_line_lengths(text, request)
        return numbered_lines(text)
    # DuckDB takes only paths, and would read a ? or * in the user's own as a pattern.
    copy = request.engine.folder / "records.json"
    copy.write_bytes(text)
    form = "array" if re.match(rb"\s*\[", text) else "unstructured"
    try:
        objects = select("json_objects", path=copy, form=form, max_bytes=MAX_LINE_BYTES)
        return request.engine.arrow(objects, "read it")
    except DuckslopeError as error:
        place = re.search(r"in (?:record/value|line) (\d+)", str(error))
        near = f" near record {place[1]}" if place else ""
        raise DuckslopeError(
            f"{request.name} is not valid JSON{near}, or has a record past the "
            f"limit of {MAX_LINE_BYTES:,} bytes. Give one array of objects, or one object on each line."
        ) from error
    finally:
        copy.unlink()


def read_json(text: bytes, request: Request) -> Cells:
    records = _json_records(text, request)
    _check_depth(records, request)
    names = _query(request, "json_keys", records)["key"].to_pylist()
    if not names:
        raise DuckslopeError(
            f"{request.name} has no JSON objects, so it has no ratings. Give one array of objects, or one "
            "object "
            "on each line, with double quotes."
        )
    positions = request.assign(names)
    pointers = ["/" + names[index].replace("~", "~0").replace("/", "~1") for index in positions.values()]
    n_ids = sum(role.column.endswith("_id") for role in positions)
    fields = _query(request, "json_fields", records, pointers=pointers, n_ids=n_ids)
    return make_cells(request.name, names, positions, fields.columns[2:], fields["line"], fields["problem"])


def read_snap(text: bytes, request: Request) -> Cells:
    check_line_lengths(text, request)
    keys = {
        match[0].decode(): match[1].decode() for match in re.finditer(b"(?m)^" + _SNAP_KEY, text[:100_000])
    }
    prefixes, names = list(keys), list(keys.values())
    positions = request.assign(names)
    wanted = [prefixes[index] for index in positions.values()]
    fields = _query(request, "snap_fields", numbered_lines(text), opening=prefixes[0], prefixes=wanted)
    # In this format the id of every anonymous reviewer is "unknown".
    return make_cells(
        request.name, names, positions, fields.columns[2:], fields["line"], fields["problem"], "unknown"
    )
