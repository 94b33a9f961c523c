import runpy

import pyarrow.parquet as pq
from helpers import ORDERS, ROOT, SAMPLE


def test_the_generator_makes_the_committed_sample(tmp_path):
    runpy.run_path(str(ROOT / "data/generate.py"))["generate"](tmp_path)
    assert pq.read_table("ratings.parquet").equals(pq.read_table(SAMPLE))
    assert pq.read_table("orders.parquet").equals(pq.read_table(ORDERS))
    assert (tmp_path / "items.csv").read_text() == (ROOT / "data/items.csv").read_text()
