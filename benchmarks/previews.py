"""Times what BI tools do to each relation of an ml-1m model: a preview, and a join to three ids."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

import duckdb
from harness import data_folder, print_table

import duckslope

PATIENCE = 2


def seconds(connection: duckdb.DuckDBPyConnection, query: str) -> str:
    timer = Timer(PATIENCE, connection.interrupt)
    timer.start()
    started = time.perf_counter()
    try:
        connection.sql(query).to_arrow_table()
    except duckdb.InterruptException:
        return f"over {PATIENCE}"
    finally:
        timer.cancel()
    return f"{time.perf_counter() - started:.2f}"


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        model = duckslope.build(data_folder() / "ml-1m/ratings.parquet", Path(folder, "model.duckdb"))
        with duckdb.connect(model.path, read_only=True) as connection:
            connection.execute("set enable_progress_bar = false")
            for side in ("user", "item"):
                ids = f"select {side}_id from {side}s order by md5({side}_id::varchar) limit 3"
                connection.execute(f"create temp table my_{side}s as {ids}")
            rows = []
            for name, columns in connection.sql(
                "select name, column_names from internal.relations where schema_name = 'main'"
            ).fetchall():
                sides = [side for side in ("user", "item") if f"{side}_id" in columns]
                preview = seconds(connection, f"from {name} limit 100")
                join = seconds(connection, f"from {name} natural join my_{sides[0]}s") if sides else None
                rows.append({"relation": name, "preview": preview, "join": join})
    print_table(rows, ".2f")
