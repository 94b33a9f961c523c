"""DuckDB: the one place that runs SQL."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb
lazy import pyarrow as pa

from duckslope.engines.blocks import Block, BlockWork
from duckslope.engines.failures import explained
from duckslope.progress import progress_bar
from duckslope.quoting import identifier, literal, quoted
from duckslope.settings import Resources

# DuckDB 2 would otherwise write a format that the 1.x drivers of most tools refuse.
STORAGE_VERSION = "v1.0.0"
# DuckDB's write-ahead log, and the forms that it takes during a checkpoint.
LOG_SUFFIXES = (".wal", ".wal.checkpoint", ".wal.recovery", ".checkpoint.wal")
# Rows of pair work, on the cores of docs/benchmarks.md.
ROWS_PER_THREAD_HOUR = 25_000_000 * 3600
# With more sums for each group, an array of them takes twice the memory and saves no time.
_FEW_COLUMNS = 7


class Engine:
    """A private in-memory database for scratch tables, to which files can be attached.

    Connecting to a file itself would go through DuckDB's instance cache, which keeps
    answering from a file that has since been replaced.
    """

    # The folder of sql/engines/ whose templates replace others of the same name in pairwise work.
    dialect = "duckdb"

    def __init__(self, resources: Resources) -> None:
        self._folder = TemporaryDirectory(prefix="duckslope-", dir=resources.work_dir)
        self.folder = Path(self._folder.name).resolve()
        self.resources = resources
        self._numbers = itertools.count()
        self._views: set[str] = set()
        config: dict[str, Any] = {
            "temp_directory": os.fspath(self.folder / "spill"),
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
            "threads": resources.threads,
            "memory_limit": resources.memory_limit,
            # Merging the last rows of each block would write them twice, and leave holes in the file.
            "max_vacuum_tasks": 0,
            # Trying these on every column takes a tenth of the time of writing, and saves little.
            "disabled_compression_methods": "rle,alprd",
        }
        with explained("start DuckDB"):
            self._connection = duckdb.connect(config={k: v for k, v in config.items() if v is not None})
        self.execute("set enable_progress_bar = false", "start DuckDB")
        self.threads = int(self.value("select current_setting('threads')", "start DuckDB"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()
        self._folder.cleanup()

    @property
    def rows_per_hour(self) -> float:
        return ROWS_PER_THREAD_HOUR * self.threads

    def memory_bytes(self) -> int:
        amount, unit = self.value("select current_setting('memory_limit')", "read the limit").split()
        return int(float(amount) * 1024 ** " KMGTP".find(unit[0]))

    def _seal(self, files: Iterable[str | Path], folders: Iterable[Path]) -> None:
        """From now on, no SQL reaches anything but these and the engine's own folder. It cannot be undone."""
        self.execute(
            f"set allowed_paths = {literal([os.fspath(file) for file in files])};"
            f"set allowed_directories = {literal([os.fspath(folder) for folder in (self.folder, *folders)])};"
            "set autoload_known_extensions = false; set enable_external_access = false",
            "restrict DuckDB",
        )

    def attach_sealed(
        self, path: Path, alias: str, *, files: Iterable[str | Path] = (), folders: Iterable[Path] = ()
    ) -> None:
        """Attaches a file that may hold anyone's views, which can reach only these `files` and `folders`."""
        real = os.path.realpath(path)
        # DuckDB takes what follows a ? for a URL's query, and keeps it last in the name of a log.
        stem, mark, rest = real.partition("?")
        logs = [name for end in LOG_SUFFIXES for name in (real + end, stem + end + mark + rest)]
        self._seal([real, *logs, *files], folders)
        self.attach(Path(real), alias)

    def attach(self, path: Path, alias: str, *, mode: str = "read_only") -> None:
        self.execute(f"attach {quoted(path.absolute())} as {alias} (type duckdb, {mode})", f"open {path}")

    def create_file(self, path: Path, alias: str) -> None:
        # A draft that was cut short is thrown away, so it needs no log to recover from.
        self.attach(path, alias, mode=f"storage_version '{STORAGE_VERSION}', recovery_mode no_wal_writes")

    def execute(self, sql: str, task: str, parameters: Sequence[Any] | None = None) -> None:
        self.rows(sql, task, parameters)

    def rows(self, sql: str, task: str, parameters: Sequence[Any] | None = None) -> list[dict[str, Any]]:
        with explained(task):
            result = self._connection.execute(sql, parameters)
            names = [column[0] for column in result.description or ()]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def value(self, sql: str, task: str) -> Any:
        """The first value of the first row, or None if there is no row."""
        return next((value for row in self.rows(sql, task) for value in row.values()), None)

    def arrow(self, sql: str, task: str, parameters: Sequence[Any] | None = None) -> pa.Table:
        with explained(task):
            relation = self._connection.sql(sql, params=parameters)
            return pa.table({}) if relation is None else relation.to_arrow_table()

    def count(self, table: str) -> int:
        return int(self.value(f"select count(*) from {table}", f"count {table}"))

    def columns(self, table: str) -> dict[str, duckdb.sqltypes.DuckDBPyType]:
        with explained(f"read {table}"):
            relation = self._connection.sql(f"from {table}")
            return dict(zip(relation.columns, relation.types, strict=True))

    def scratch_name(self, label: str = "scratch") -> str:
        """A name that nothing has had, so that it stands for one content only."""
        return f"memory.main.{label}_{next(self._numbers)}"

    def store(self, select: str, task: str, parameters: Sequence[Any] | None = None) -> str:
        """Stores a query's rows, and returns their table."""
        table = self.scratch_name()
        self.execute(f"create table {table} as\n{select}", task, parameters)
        return table

    def define(self, select: str, task: str) -> str:
        """Names a query without running it, and returns its view."""
        self._views.add(view := self.scratch_name())
        self.execute(f"create view {view} as\n{select}", task)
        return view

    def define_result(self, script: str, task: str) -> str | None:
        """Runs all statements but a last query, and returns a view of that, if there is one."""
        with explained(task):
            if (relation := self._connection.sql(script)) is None:
                return None
            self._connection.register(name := f"result_{next(self._numbers)}", relation)
        return name

    def drop(self, *names: str) -> None:
        for name in names:
            self.execute(f"drop {'view' if name in self._views else 'table'} {name}", "free some memory")

    @contextmanager
    def lend(self, table: pa.Table) -> Iterator[str]:
        """Yields a name by which SQL can read an Arrow table."""
        name = f"lent_{next(self._numbers)}"
        with explained("read a table"):
            self._connection.register(name, table)
        try:
            yield f"temp.main.{identifier(name)}"
        finally:
            self._connection.unregister(name)

    def fill(self, work: BlockWork) -> None:
        """Runs a query for each block, several at once: a block is too small for DuckDB to split."""
        task, blocks = f"compute {work.name}", work.blocks()
        home = self.value("select current_database()", task)
        in_arrays = work.is_dense and len(self.columns(work.table)) <= _FEW_COLUMNS
        running: set[duckdb.DuckDBPyConnection] = set()

        def run(block: Block) -> int:
            with explained(task), self._connection.cursor() as cursor:
                running.add(cursor)
                try:
                    cursor.execute(
                        f"use {home}.main; set enable_progress_bar = false;"
                        f"set perfect_ht_threshold = {_array_bits(block.n_rows if in_arrays else 0)};"
                        f"insert into {work.table}\n{work.select(block)}"
                    ).fetchall()
                finally:
                    running.discard(cursor)
            return block.n_rows

        if work.is_pairwise:
            # Going by its estimates, the optimiser would hash the largest intermediate result.
            self.execute("set disabled_optimizers = 'join_order,build_side_probe_side'", task)
        # Splitting a block would only add hash tables to merge.
        self.execute(f"set threads = {max(1, self.threads // max(1, len(blocks)))}", task)
        pool = ThreadPoolExecutor(self.threads)
        try:
            with progress_bar(work.name, sum(block.n_rows for block in blocks)) as advance:
                for finished in as_completed([pool.submit(run, block) for block in blocks]):
                    advance(finished.result())
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for cursor in running.copy():
                with suppress(duckdb.Error):
                    cursor.interrupt()
            pool.shutdown()
            self.execute(f"reset disabled_optimizers; set threads = {self.threads}", task)


def _array_bits(n_rows: int) -> int:
    """Groups are summed in an array of a sixteenth of the rows, from DuckDB's default size to a million."""
    return min(20, max(12, (n_rows // 16).bit_length()))
