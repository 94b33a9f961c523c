import lzma
from pathlib import Path

import pytest


@pytest.fixture
def format_1():
    """Unpacks, as model.duckdb, a model that the first release wrote."""

    def format_1(name):
        packed = Path(__file__).with_name("format_1") / f"{name}.duckdb.xz"
        Path("model.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
        return Path("model.duckdb")

    return format_1
