import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import SAMPLE

import duckslope
from duckslope.cli.commands import main


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs the command line. A traceback, or any exit status but `status`, fails the test."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """The sample shop's model. Tests must not change it."""
    with duckslope.build(SAMPLE, tmp_path_factory.mktemp("shop") / "shop.duckdb") as model:
        yield model


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("DUCKSLOPE_DATA"):
        pytest.skip("DUCKSLOPE_DATA is not set")
    return Path(os.environ["DUCKSLOPE_DATA"])
