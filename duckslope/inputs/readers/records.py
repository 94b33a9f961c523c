"""Text in which each record names its fields: JSON, JSON lines, and SNAP's `key: value` blocks."""

import glob
import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from duckslope.errors import DuckslopeError
from duckslope.graph.rendering import select
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.readers.text import MAX_LINE_LENGTH, Text
from duckslope.inputs.readers.typed import parquet

_JSON_FIX = "Give one array of objects, or one object on each line, or read it with --query."
# A comment or a code fence makes JSON invalid, but no less JSON.
_PREAMBLE = r"\s*(?:(?://|#|```).*\n\s*)?"
_SNAP_KEY = re.compile(r"^(?:product|review|beer|wine)/(\w+):", re.MULTILINE)
# Half an emoji, which is legal JSON and left by cutting a review short, but which DuckDB refuses.
_LONE_SURROGATE = re.compile(r"\\u(?i:d[89ab]\w\w(?!\\ud[c-f])|(?<!\\ud[89ab]\w\w\\u)d[c-f]\w\w)")


def read_records(text: Text, request: Request) -> Cells | None:
    """None if the text has another form."""
    if re.match(_PREAMBLE + r"\{[^\n]*\}[ \t]*(\n|$)", text.head):
        blocks = ((line, _mended(block)) for line, block in text.blocks())
        return _read_json(_numbered_lines(blocks, request), request)
    if re.match(_PREAMBLE + r'(\[\s*[\[{\]]|\{\s*["\'}])', text.head):
        return _read_json_document(text, request)
    return _read_snap(text, request) if _SNAP_KEY.match(text.head.lstrip()) else None


def _mended(json: str) -> str:
    return _LONE_SURROGATE.sub(r"\\ufffd", json)


def _numbered_lines(blocks: Iterator[tuple[int, str]], request: Request) -> str:
    """The filled lines, as `line` and `text`. They wait on disk, since most of their text is not kept."""
    path, schema = request.scratch_file(), pa.schema({"line": pa.int64(), "text": pa.string()})
    with pq.ParquetWriter(
        path, schema, compression="none", use_dictionary=False, write_statistics=False
    ) as file:
        for first, block in blocks:
            lines = pc.split_pattern(pa.array([block]), "\n").flatten()
            table = pa.table([pa.arange(first, first + len(lines)), lines], schema=schema)
            file.write_table(table.filter(pc.not_equal(lines, "")))
    return parquet(path)


def _read_json_document(text: Text, request: Request) -> Cells:
    """An array, or objects that each take several lines."""
    path, rest = request.scratch_file(), ""
    with path.open("w", encoding="utf-8") as copy:
        for _, block in text.blocks(whole_lines=False):
            # A cut after a brace splits no escape.
            whole, brace, rest = (rest + block).rpartition("}")
            copy.write(_mended(whole + brace))
        copy.write(rest)
    form = "array" if text.head.lstrip().startswith("[") else "unstructured"
    objects = select("json_objects", path=glob.escape(str(path)), form=form, max_bytes=MAX_LINE_LENGTH)
    with request.blaming(f"is not valid JSON, or has a record over {MAX_LINE_LENGTH:,} bytes. {_JSON_FIX}"):
        return _read_json(f"({objects})", request)


def _read_json(records: str, request: Request) -> Cells:
    names = [row["key"] for row in request.engine.rows(select("json_keys", records=records), request.task)]
    if not names:
        raise DuckslopeError(f"{request.name} has no JSON objects, so it has no ratings. {_JSON_FIX}")
    columns = request.assign(names)
    pointers = {
        column: "/" + names[at].replace("~", "~0").replace("/", "~1") for column, at in columns.own.items()
    }
    return Cells(columns, f"from {request.store(select('json_fields', records=records, pointers=pointers))}")


def _read_snap(text: Text, request: Request) -> Cells:
    keys = {match[0]: match[1] for match in _SNAP_KEY.finditer(text.head)}
    columns, prefixes = request.assign(list(keys.values())), list(keys)
    wanted = {column: prefixes[at] for column, at in columns.own.items()}
    lines = _numbered_lines(text.blocks(), request)
    table = request.store(select("snap_fields", records=lines, opening=prefixes[0], prefixes=wanted))
    return Cells(columns, f"from {table}", anonymous=("unknown",))
