"""The file in other DuckDB clients, with nothing of duckslope loaded."""

import json
import os
import subprocess
import sys

import pytest
from helpers import rows

from duckslope.catalog import model_relations

# Interpreters with other versions of duckdb, separated as in PATH.
PYTHONS = [sys.executable, *filter(None, os.environ.get("DUCKSLOPE_OTHER_PYTHONS", "").split(os.pathsep))]

CLIENT = """
import json, sys, duckdb
path, queries = sys.argv[1], json.loads(sys.argv[2])
connection = duckdb.connect(path, read_only=True, config={"autoload_known_extensions": False})
connection.execute("set enable_progress_bar = false")
print(json.dumps([connection.execute(query).fetchall() for query in queries]))
"""


def summary_query(name, template):
    some_users = (
        "where user_id in (7, 42)" if "user_id" in template.columns and name != "skipped_rows" else ""
    )
    return f"select count(*), round(sum(try_cast(columns(*)::varchar as double)), 4) from {name} {some_users}"


@pytest.mark.parametrize("python", PYTHONS)
def test_every_relation_reads_the_same(shop, python):
    queries = [
        summary_query(name, template) for name, template in model_relations().items() if not template.optional
    ]
    queries.append(
        "select count(comment) from duckdb_columns() where not internal and table_name = 'predictions'"
    )
    answer = subprocess.run(
        [python, "-c", CLIENT, shop.path, json.dumps(queries)], capture_output=True, text=True
    )
    assert answer.returncode == 0, answer.stderr
    for query, (found,) in zip(queries, json.loads(answer.stdout), strict=True):
        assert found == pytest.approx(rows(shop, query)[0], abs=2e-4), query


def test_the_file_has_the_storage_format_of_duckdb_1_0(shop):
    with shop.path.open("rb") as file:
        header = file.read(20)
    assert (header[8:12], int.from_bytes(header[12:], "little")) == (b"DUCK", 64)
