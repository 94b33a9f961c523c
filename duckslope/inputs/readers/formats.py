"""Tells what form an input has from its content, and unpacks it."""

import gzip
import math
import sys
import zipfile
import zlib
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO, Any

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers import typed
from duckslope.inputs.readers.request import Cells, Request
from duckslope.inputs.readers.text import BLOCK_SIZE, Text
from duckslope.inputs.sources import NOT_DATA, Query, StoredTable
lazy from duckslope.inputs.readers.delimited import read_delimited
lazy from duckslope.inputs.readers.records import read_records
lazy from duckslope.inputs.readers.workbook import read_workbook

# Real ratings pack to no less than a fiftieth. Small files are let through, since they do no harm.
MAX_EXPANSION = 200
_ALWAYS_ALLOWED_BYTES = 100_000_000
_GZIP, _ZIP, _OLD_WORKBOOK = b"\x1f\x8b", (b"PK\3\4", b"PK\5\6"), b"\xd0\xcf\x11\xe0"
# How bzip2, xz, Zstandard, SQLite and Arrow files start.
_OTHER_FORMS = (b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"SQLite form", b"ARROW1\0")


def read_input(entry: Any, request: Request) -> Cells:
    if isinstance(entry, StoredTable):
        return typed.read_table(entry.table, request)
    if isinstance(entry, Query):
        return typed.read_query(entry.sql, request)
    if not isinstance(entry, str | Path):
        return (typed.read_spark if hasattr(entry, "sparkSession") else typed.read_memory)(entry, request)
    try:
        if isinstance(entry, str):
            return _read_file(_copied(sys.stdin.buffer, request), request)
        if entry.is_file():
            return _read_file(entry, request)
        # A pipe can be read only once.
        with entry.open("rb") as stream:
            return _read_file(_copied(stream, request), request)
    except (gzip.BadGzipFile, EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise DuckslopeError(f"{request.name} looks damaged or cut short. Get it again. ({error})") from error
    except OSError as error:
        fix = "Check the file's path." if error.filename else "Check the file, and the space in --work-dir."
        raise DuckslopeError(f"Could not read {entry}: {error.strerror}. {fix}") from error


def _read_file(path: Path, request: Request, *, may_unpack: bool = True) -> Cells:
    with path.open("rb") as file:
        magic = file.read(12)
    if magic.startswith(b"PAR1") or path.suffix.lower() == ".parquet":
        return typed.read_parquet(path, request)
    if magic[8:] == b"DUCK":
        return typed.read_duckdb(path, request)
    limit = max(_ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * path.stat().st_size)
    if magic.startswith(_GZIP) and may_unpack:
        with gzip.open(path) as stream:
            return _read_file(_copied(stream, request, limit), request, may_unpack=False)
    if magic.startswith(_ZIP) and (member := _unzipped(path, request, limit, may_unpack=may_unpack)):
        return _read_file(member, request, may_unpack=False)
    if magic.startswith((*_ZIP, _OLD_WORKBOOK)):
        return read_workbook(path, request)
    if magic.startswith((_GZIP, *_OTHER_FORMS)):
        raise DuckslopeError(
            f"{request.name} is in a form that duckslope does not read. "
            "Save it as CSV, xlsx or Parquet, or read it through DuckDB with --query."
        )
    text = Text(path, request)
    return read_records(text, request) or read_delimited(text, request)


def _check_size(size: int, limit: float, request: Request) -> None:
    if size > limit:
        raise DuckslopeError(
            f"{request.name} unpacks to over {MAX_EXPANSION} times its size. If it should, unpack it first."
        )


def _copied(stream: IO[bytes] | BufferedIOBase, request: Request, limit: float = math.inf) -> Path:
    with (path := request.scratch_file()).open("wb") as copy:
        while piece := stream.read(BLOCK_SIZE):
            copy.write(piece)
            _check_size(copy.tell(), limit, request)
    return path


def _unzipped(path: Path, request: Request, limit: int, *, may_unpack: bool) -> Path | None:
    """A copy of the file to read. None for a workbook, which is a zip too."""
    with zipfile.ZipFile(path) as archive:
        members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
        _check_size(sum(member.file_size for member in members.values()), limit, request)
        if members.keys() & {"xl/workbook.xml", "content.xml"}:
            return None
        methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not may_unpack or any(m.flag_bits & 1 or m.compress_type not in methods for m in members.values()):
            raise DuckslopeError(f"{request.name} is encrypted or unusually packed. Unpack it first.")
        data = [name for name in members if not NOT_DATA.match(PurePosixPath(name).name)]
        with archive.open(request.choose(data, "file", data)) as stream:
            return _copied(stream, request)
