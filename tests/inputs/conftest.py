import logging

import pytest
from helpers import INPUTS
from reading import ALL, read


@pytest.fixture(scope="session")
def clean():
    return read(INPUTS / "clean.csv", ALL)


@pytest.fixture
def summary(caplog):
    caplog.set_level(logging.INFO, "duckslope")
    return caplog
