"""Writes the models in this folder. Run it with the release of format 1, commit f39bd2c, installed."""

import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow as pa

import duckslope

HERE = Path(__file__).parent
DATA = HERE.parents[2] / "data"
OWN = """
create schema mine; create table mine.notes as select 7 as user_id, 'Call back' as note;
create view busy as select count(*) from users; create index by_user on recommendations (user_id);
comment on table users is 'Ours'; alter table items add margin int default 3
"""


def ratings(condition):
    few_items = "item_id % 4 = 0"
    return (
        duckdb.read_parquet(str(DATA / "ratings.parquet"))
        .filter(f"{few_items} and {condition}")
        .to_arrow_table()
    )


def write_blend(path):
    links = pa.table({"truster": [1, 2, 999], "trustee": [2, 3, 1], "trust": [1, 0.5, 1]})
    duckslope.build(
        ratings("user_id < 80"), path, items=DATA / "items.csv", network=links, method="blend", hops=2
    )


def write_updated(path):
    options = {"trust": "off", "min_trust": 0.4, "scale": (0, 5), "max_history": 5}
    duckslope.build(ratings("user_id < 80"), path, items=DATA / "items.csv", **options)
    new = path.with_name("new.csv")
    new.write_text("user,item,rating\n7,1004,2\n500,1004,5\n500,1008,\n")
    duckslope.open(path).update(new)
    with duckdb.connect(path) as connection:
        connection.execute(OWN)


if __name__ == "__main__":
    assert duckslope.__version__ == "0.1.0"
    for name, write in [("blend", write_blend), ("updated", write_updated)]:
        with TemporaryDirectory() as folder:
            write(path := Path(folder, "model.duckdb"))
            (HERE / f"{name}.duckdb.xz").write_bytes(lzma.compress(path.read_bytes()))
