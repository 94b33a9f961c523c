"""Tells what form an input has from its content, and unpacks it."""

import gzip
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from typing import IO, Any
from xml.etree.ElementTree import ParseError

import pyarrow as pa

from duckslope.errors import DuckslopeError
from duckslope.inputs.readers.cells import Cells
from duckslope.inputs.readers.parquet import read_parquet, read_spark, read_stored
from duckslope.inputs.readers.request import Request, StoredTable
from duckslope.inputs.readers.typed import read_duckdb, read_memory

# Real ratings pack to no less than a fiftieth. Small files are let through, since they do no harm.
MAX_EXPANSION = 200
_ALWAYS_ALLOWED_BYTES = 100_000_000
_USUAL_MEMBERS = {"ratings": r"ratings?\.\w+|u\.data", "items": r"(movies|items)\.\w+|u\.item"}


def read_input(entry: Any, request: Request) -> Cells:
    if isinstance(entry, StoredTable):
        return read_stored(entry, request)
    if not isinstance(entry, Path):
        return (read_spark if hasattr(entry, "sparkSession") else read_memory)(entry, request)
    try:
        if entry.is_file():
            return _read_file(entry, request, suffix=entry.suffix.lower())
        # A pipe can be read only once.
        with entry.open("rb") as stream:
            return _read_stream(stream, request, limit=float("inf"), may_unpack=True)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise DuckslopeError(f"Could not read {entry}: {error.strerror}. Check the file's path.") from error
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, ParseError, pa.ArrowException) as error:
        raise DuckslopeError(
            f"Could not read {entry}, which looks damaged or cut short. Export or download it again. "
            f"({' '.join(str(error).split())[:200]})"
        ) from error


def _read_file(path: Path, request: Request, *, suffix: str = "", may_unpack: bool = True) -> Cells:
    with path.open("rb") as file:
        magic = file.read(12)
    if magic.startswith(b"PAR1") or suffix == ".parquet":
        return read_parquet(path, request)
    if magic[8:] == b"DUCK":
        return read_duckdb(path, request)
    limit = max(_ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * path.stat().st_size)
    if magic.startswith(b"\x1f\x8b") and may_unpack:
        with gzip.open(path) as stream:
            return _read_stream(stream, request, limit)
    if magic.startswith((b"PK\3\4", b"PK\5\6")):
        return _read_zip(path, request, limit, may_unpack=may_unpack)
    if magic.startswith(
        (b"\xd0\xcf\x11\xe0", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"SQLite form", b"\x1f\x8b")
    ):
        raise DuckslopeError(
            f"{request.name} is in a form that duckslope does not read. Save it as CSV, xlsx or Parquet."
        )

    # Imported here, since they would slow down the reading of other forms.
    from duckslope.inputs.readers import delimited, records
    from duckslope.inputs.readers.text import read_text

    text = read_text(path, request)
    if records.is_json(text):
        return records.read_json(text, request)
    return (
        records.read_snap(text, request) if records.is_snap(text) else delimited.read_delimited(text, request)
    )


def _too_large(request: Request) -> DuckslopeError:
    return DuckslopeError(
        f"{request.name} unpacks to over {MAX_EXPANSION} times its size. If that is right, unpack it first."
    )


def _read_stream(
    stream: IO[bytes] | gzip.GzipFile, request: Request, limit: float, *, may_unpack: bool = False
) -> Cells:
    with NamedTemporaryFile(dir=request.engine.folder, delete=False) as copy:
        while piece := stream.read(1 << 24):
            copy.write(piece)
            if copy.tell() > limit:
                raise _too_large(request)
    try:
        return _read_file(Path(copy.name), request, may_unpack=may_unpack)
    finally:
        Path(copy.name).unlink()


def _read_zip(path: Path, request: Request, limit: int, *, may_unpack: bool) -> Cells:
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > limit:
            raise _too_large(request)
        if "xl/workbook.xml" in archive.namelist():
            from duckslope.inputs.readers.workbook import read_workbook

            return read_workbook(path, request)
        usual_methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not may_unpack or any(m.flag_bits & 1 or m.compress_type not in usual_methods for m in members):
            raise DuckslopeError(
                f"{request.name} is encrypted, or packed in an unusual way. Unpack it first."
            )
        names = {member.filename: PurePosixPath(member.filename).name.lower() for member in members}
        data = [path for path, name in names.items() if not re.match(r"\.|readme|licen[cs]e|_success", name)]
        usual = [
            path for path in data if re.fullmatch(_USUAL_MEMBERS.get(request.layout.name, ""), names[path])
        ]
        with archive.open(request.choose(data, "file", usual)) as stream:
            return _read_stream(stream, request, limit)
