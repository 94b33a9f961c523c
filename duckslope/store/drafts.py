"""Writes a model beside its destination and renames it, so that no failure costs the previous file."""

import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
lazy import fcntl

lazy from filelock import FileLock, Timeout

from duckslope.engines import Engine
from duckslope.engines.failures import BusyFileError
from duckslope.engines.local import LOG_SUFFIXES
from duckslope.errors import DuckslopeError
from duckslope.settings import Resources
from duckslope.store.modelfile import NotAModelError, attach_database

log = logging.getLogger("duckslope")

# Inode, size and time of change.
Stamp = tuple[int, int, int]
# Systems give up on a longer chain of links, which may be a loop.
_MOST_LINKS = 40


@dataclass(frozen=True)
class Draft:
    path: Path
    # With a work folder that the next writer clears, should this one be killed.
    resources: Resources

    @property
    def folder(self) -> Path:
        return self.path.parent


@contextmanager
def drafting(destination: Path, resources: Resources) -> Iterator[Draft]:
    """Yields a file to write, which takes the destination's place in one step if it is written."""
    # Following a link updates the file that other programs reach through it.
    path = Path(os.path.realpath(destination))
    if path.exists() and not path.is_file():
        raise DuckslopeError(f"{destination} is not a regular file. Give a file name, such as shop.duckdb.")
    if "?" in os.fspath(path.parent).removeprefix("\\\\?\\"):
        raise DuckslopeError(
            f"DuckDB cannot write in {path.parent}, because of the ? in its path. "
            "Rename it, or use another folder."
        )
    if destination.name.lower().partition(".")[0] == "internal":
        raise DuckslopeError(
            f"DuckDB would confuse a model named {destination.name} with its schema `internal`. "
            "Use another name."
        )
    # Not the file's own name, which may be too long to extend, or hold a ? that DuckDB takes for a URL's.
    stem = f".duckslope-{_digest(path.name)}"
    folder = path.with_name(f"{stem}.tmp")
    scratch = Path(resources.work_dir or folder, f"duckslope-{_digest(path)}")
    try:
        with _locked(path.with_name(f"{stem}.lock"), destination), _emptied(folder), _emptied(scratch):
            draft = Draft(folder / "model.duckdb", replace(resources, work_dir=os.fspath(scratch)))
            before = _undisturbed_stamp(destination, draft)
            yield draft
            if draft.path.exists():
                _publish(draft, destination, path, before)
    except OSError as error:
        raise DuckslopeError(
            f"Could not write {destination}: {os.strerror(error.errno or 0)}. "
            "It needs an existing folder with write access and free space."
        ) from error


def _digest(name: str | Path) -> str:
    return sha256(os.fsencode(name)).hexdigest()[:16]


@contextmanager
def _locked(lock_file: Path, destination: Path) -> Iterator[None]:
    # The library would create a missing folder.
    lock_file.parent.stat()
    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.warning(f"Waiting for another duckslope process to finish writing {destination}.")
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            lock_file.unlink()
        lock.release()


@contextmanager
def _emptied(folder: Path) -> Iterator[None]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _undisturbed_stamp(path: Path, draft: Draft) -> Stamp | None:
    """Tells one version of the file from another. It refuses one that is in use or has unsaved changes."""
    if path.exists():
        _refuse_own_writer(path)
        with Engine(draft.resources) as engine, suppress(NotAModelError):
            attach_database(engine, path, "previous")
    for wal in _logs(path):
        raise DuckslopeError(
            f"The write-ahead log {wal} holds unsaved changes to {path.name}. To save them, open and close "
            f"{wal.name.rpartition('.wal')[0]} once with the DuckDB that left it. Or delete that log."
        )
    status = path.stat() if path.exists() else None
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)


def _refuse_own_writer(path: Path) -> None:
    """A process never conflicts with its own lock on a file, and DuckDB 1.4 misses some of its writers."""
    if sys.platform == "win32":
        return
    status = path.stat()
    for handle in Path("/dev/fd").glob("*"):
        with suppress(OSError):
            number = int(handle.name)
            if os.path.samestat(os.fstat(number), status) and fcntl.fcntl(number, fcntl.F_GETFL) & os.O_RDWR:
                raise BusyFileError(
                    f"{path} is open for writing in this process. "
                    "Close that connection, or make it read-only."
                )


def _logs(path: Path) -> Iterator[Path]:
    """The logs that DuckDB would replay into the new file. Version 1.4 names one after a link to it."""
    real, names = os.path.realpath(path), [path.absolute()]
    while names[-1].is_symlink() and len(names) < _MOST_LINKS:
        names.append(names[-1].parent / names[-1].readlink())
    for folder in dict.fromkeys(name.parent for name in names):
        for wal in folder.glob("*.wal*"):
            stems = (os.fspath(wal).removesuffix(end) for end in LOG_SUFFIXES if wal.name.endswith(end))
            if any(os.path.realpath(stem) == real for stem in stems):
                yield wal


def _publish(draft: Draft, destination: Path, path: Path, before: Stamp | None) -> None:
    with draft.path.open("r+b") as file:
        os.fsync(file.fileno())
    if path.exists():
        _copy_access(path, draft.path)
    # This leaves no handle open, since Windows cannot rename onto an open file.
    if _undisturbed_stamp(destination, draft) != before:
        raise DuckslopeError(f"Another program changed {path} meanwhile, so it is left as it is. Try again.")
    draft.path.replace(path)
    # A rename is on disk only once its folder is. Windows and some file systems cannot sync one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy_access(source: Path, target: Path) -> None:
    status = source.stat()
    # Only root may set the owner, but any member may set the group. A rootless container may allow neither.
    for owner in (-1, status.st_uid):
        with suppress(AttributeError, OSError):
            os.chown(target, owner, status.st_gid)
    # This brings access control lists too, but also the old times.
    shutil.copystat(source, target)
    with suppress(PermissionError):
        os.utime(target)
