"""The command as a process: no traceback, whatever happens to it or its output."""

import json
import os
import signal
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, SAMPLE, write

on_posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX devices and signals")


def test_any_time_can_be_printed(command, small):
    values = "now() as a, date 'infinity' as b, timestamp '-infinity' as c, [date '10000-01-01'] as d"
    query = f"select {values}, '2021-02-03 04:05:06.123456789'::timestamp_ns as e, 1 as a"
    (row,) = json.loads(command("sql", small, query, "--format=json").stdout)
    assert datetime.fromisoformat(row.pop("a")).tzinfo
    assert row == {
        "b": "infinity",
        "c": "-infinity",
        "d": "[10000-01-01]",
        "e": "2021-02-03 04:05:06.123456789",
        "a_1": 1,
    }


def test_a_zoned_time_of_an_item_is_stored_for_old_clients_and_printed(command, small):
    since = pa.array([datetime(2021, 2, 3, tzinfo=UTC)], pa.timestamp("ns", "UTC"))
    pq.write_table(pa.table({"item_id": ["z"], "since": since}), "items.parquet")
    command("update", small, "--items", "items.parquet")
    assert "TIMESTAMP WITH TIME ZONE" in command("sql", small, "select typeof(since) from items").stdout
    (listed,) = json.loads(command("recommend", small, "ann", "--format=json").stdout)
    assert datetime.fromisoformat(listed["since"]) == datetime(2021, 2, 3, tzinfo=UTC)


@on_posix
@pytest.mark.parametrize("arguments", ["info model.duckdb", "render users"])
@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-"])
def test_output_that_cannot_be_written(small, arguments, redirection):
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    done = subprocess.run(
        f"'{COMMAND}' {arguments} {redirection}", shell=True, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Could not write the output" in done.stderr


@on_posix
def test_a_reader_that_stops_early_is_no_fault(small):
    pipeline = f"'{COMMAND}' sql model.duckdb 'from range(100000)' --format csv | head -1"
    done = subprocess.run(pipeline, shell=True, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("range\n", "")


@on_posix
def test_ctrl_c_while_duckdb_is_being_imported():
    Path("slow").mkdir()
    write("import time; print(flush=True); time.sleep(60)", "slow/duckdb.py")
    with subprocess.Popen(
        [COMMAND, "--version"],
        env=os.environ | {"PYTHONPATH": "slow"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGINT)


def test_a_build_of_parquet_loads_no_library_that_it_does_not_use():
    """Each would add a tenth of a second to every command."""
    arguments = ["-X", "importtime", "-m", "duckslope", "build", SAMPLE]
    log = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert loaded & {"duckdb", "numpy", "pyarrow", "sqlfmt", "tabulate"} == {"duckdb"}
