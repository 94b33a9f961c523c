import random
import shutil
import sysconfig
from pathlib import Path

import duckdb
import pyarrow as pa

import duckslope

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "data/ratings.parquet"
ORDERS = ROOT / "data/orders.parquet"
ITEMS = ROOT / "data/items.csv"
COMMAND = shutil.which("duckslope", path=sysconfig.get_path("scripts"))
SMALL = "user,item,rating\nann,x,5\nann,y,1\nbob,x,4\nbob,z,2\n"
OWN_OBJECTS = """
create schema mine; create sequence mine.ids; create type mood as enum ('good', 'bad');
create table mine.ratings (id int primary key default nextval('mine.ids'), feel mood, twice int as (2 * id));
insert into mine.ratings (feel) values ('good'), ('bad');
comment on table mine.ratings is 'It''s mine'; comment on column mine.ratings.feel is 'How';
create view busy as select count(*) from users; create macro half(x) as x / 2;
create index by_user on recommendations (user_id);
"""
INPUTS = ROOT / "tests/inputs/files"


def table(*rows, columns=("user_id", "item_id", "rating", "helpful_votes", "total_votes")):
    return pa.Table.from_pylist([dict(zip(columns, row, strict=False)) for row in rows])


def events(*rows, columns=("user_id", "item_id", "quantity", "basket_id", "occurred_at")):
    return table(*rows, columns=columns)


def build(ratings, **options):
    return duckslope.build(ratings, "model.duckdb", **options)


def rows(model, query):
    return [tuple(row.values()) for row in model.sql(query).to_pylist()]


def alter(statement, path="model.duckdb", parameters=None):
    """Runs SQL on a model as any other DuckDB client would."""
    with duckdb.connect(path) as connection:
        return connection.execute(statement, parameters).fetchall()


def write(text, name="ratings.csv"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def random_ratings(seed, n_users=14, n_items=10, density=None):
    """A small data set. The seed also picks the id types, the scale, the density and the votes."""
    rng = random.Random(seed)
    user_id, item_id = (rng.choice([lambda n: 7 * n - 20, lambda n: f"id'{n}"]) for _ in range(2))
    scale = rng.choice([[1, 2, 3, 4, 5], [0.5, 1, 2.5, 3.5, 4], [-9.5, -2.25, 0, 3.7, 10]])
    density, most_votes = density or rng.uniform(0.25, 0.7), [0, 3, 40][seed % 3]
    ratings = []
    for user in range(n_users):
        for item in range(n_items):
            if rng.random() < density:
                total = rng.randint(0, most_votes) if rng.random() < 0.7 else 0
                ratings.append(
                    {
                        "user_id": user_id(user),
                        "item_id": item_id(item),
                        # The first user gives everything the same rating.
                        "rating": float(rng.choice(scale) if user else scale[3]),
                        "helpful_votes": rng.randint(0, total),
                        "total_votes": total,
                    }
                )
    rng.shuffle(ratings)
    return ratings
