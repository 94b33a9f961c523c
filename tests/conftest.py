import os
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from helpers import COMMAND, ITEMS, ORDERS, SAMPLE, SMALL

import duckslope
from duckslope.cli.commands import main


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs the command line in this process. A traceback, or any exit status but `status`, fails the test."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def command():
    """The same through the installed entry point, as a process of its own."""

    def command(*arguments, status=0):
        result = subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8")
        assert (result.returncode, "Traceback" in result.stderr) == (status, False), result.stderr
        return result

    return command


@pytest.fixture(scope="session")
def shared_model(tmp_path_factory):
    """Builds a model once for all workers, and returns its path. Tests must not change it."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if os.environ.get("PYTEST_XDIST_WORKER") else folder

    def shared_model(name, ratings, **options):
        path = folder / name / "shop.duckdb"
        path.parent.mkdir(exist_ok=True)
        with FileLock(folder / f"{name}.lock"):
            if not path.exists():
                duckslope.build(ratings, path, **options)
        return path

    return shared_model


@pytest.fixture(scope="session")
def shop(shared_model):
    """The sample shop's model."""
    with duckslope.open(shared_model("shop", SAMPLE)) as model:
        yield model


@pytest.fixture(scope="session")
def titled_shop(shared_model):
    with duckslope.open(shared_model("titled", SAMPLE, items=ITEMS)) as model:
        yield model


@pytest.fixture(scope="session")
def orders(shared_model):
    """The model of the sample shop's orders alone."""
    with duckslope.open(shared_model("orders", None, events=ORDERS, items=ITEMS)) as model:
        yield model


@pytest.fixture(scope="session")
def whole_shop(shared_model):
    """The model of its ratings and its orders."""
    with duckslope.open(shared_model("whole", SAMPLE, events=ORDERS)) as model:
        yield model


@pytest.fixture
def small(shared_model):
    """model.duckdb, a model of the few ratings in ratings.csv, for the test to change."""
    Path("ratings.csv").write_text(SMALL)
    Path("items.csv").write_text("id,title\nx,Ex\nnew,Newcomer\n")
    Path("model.duckdb").write_bytes(shared_model("small", "ratings.csv", items="items.csv").read_bytes())
    return Path("model.duckdb")


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("DUCKSLOPE_DATA"):
        pytest.skip("DUCKSLOPE_DATA is not set")
    return Path(os.environ["DUCKSLOPE_DATA"])
