"""The recipes of docs/input.md, as they are written."""

import os
import re
import shlex
import shutil
import subprocess
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from helpers import COMMAND, INPUTS, ROOT, alter
from reading import read

from duckslope.inputs import with_query

RECIPES = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/input.md").read_text(encoding="utf-8"))
# Debian keeps the server's programs off the path.
INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)


def recipe(word):
    (found,) = (text for text in RECIPES if word in text)
    return found


def query_of(word):
    return with_query(None, shlex.split(recipe(word))[-1])


@pytest.mark.parametrize("name", ["wide_matrix.csv", "ratings_in_words.csv"])
def test_a_file_of_another_shape(clean, name):
    shutil.copy(INPUTS / name, name)
    assert sorted(read(query_of(name))) == sorted(row[:3] for row in clean)


def test_a_join():
    alter(
        """create table orders as select 1 as order_id, 'ann' as customer_id, '007' as sku;
        create table reviews as select 1 as order_id, 4 as stars""",
        "warehouse.duckdb",
    )
    assert read(query_of("warehouse")) == [("ann", "007", 4)]


@pytest.fixture
def postgres():
    """The environment in which psql reaches a new server, which listens only on a socket of its own."""
    programs = Path(INITDB).resolve().parent
    # The server refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=shop", "--encoding=utf8", "--no-locale")
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-k {folder} -h ''")
        path = os.pathsep.join([str(Path(COMMAND).parent), str(programs), os.environ["PATH"]])
        others = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        yield others | {"PGHOST": folder, "PGUSER": "shop", "PGDATABASE": "postgres", "PATH": path}
        run("pg_ctl", "stop", "--wait", "-m", "immediate")


@pytest.mark.skipif(INITDB is None, reason="PostgreSQL is not installed")
def test_a_pipe_from_psql(postgres):
    postgres |= {"PGTZ": "Asia/Kolkata"}
    setup = """create table reviews (user_id text, product_id text, stars numeric, created_at timestamptz);
        insert into reviews
        values ('zoë, "Z"', '007', 4.5, '2021-02-15 10:00:00.5+00'), (null, '7', 1, null)"""
    subprocess.run(["psql", "-qc", setup], env=postgres, check=True)
    subprocess.run(recipe("psql"), shell=True, env=postgres, check=True)
    assert alter("select user_id, item_id, rating, rated_at from ratings", "shop.duckdb") == [
        ('zoë, "Z"', "007", 4.5, datetime(2021, 2, 15, 10, 0, 0, 500_000))
    ]
    assert alter("select file, reason from skipped_rows", "shop.duckdb") == [("standard input", "no user")]
