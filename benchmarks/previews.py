"""Times what an analytics tool asks of a model, under a memory limit of 2 GB, in each DuckDB at hand.

DUCKSLOPE_OTHER_PYTHONS names interpreters with other versions, in the form of PATH.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import click
from harness import print_table

import duckslope

PYTHONS = [sys.executable, *filter(None, os.environ.get("DUCKSLOPE_OTHER_PYTHONS", "").split(os.pathsep))]
CLIENT = """
import json, sys, threading, time, duckdb
setup, queries, patience = json.load(sys.stdin)
connection, answers = duckdb.connect(config={"memory_limit": "2GB"}), []
connection.execute(setup)
for query in queries:
    timer, started = threading.Timer(patience, connection.interrupt), time.perf_counter()
    timer.start()
    try:
        connection.execute(query).fetchall()
        note = ""
    except duckdb.Error as error:
        note = " (stopped)" if isinstance(error, duckdb.InterruptException) else " (refused)"
    timer.cancel()
    answers.append([time.perf_counter() - started, note])
print(json.dumps([duckdb.__version__, answers]))
"""
SETUP = """
set enable_progress_bar = false;
attach '{path}' as shop (read_only);
create table some_users as select user_id from shop.users order by md5(user_id::varchar) limit 500;
create table some_items as select item_id from shop.items order by md5(item_id::varchar) limit 1000;
create table pairs as
from (select user_id, row_number() over () % 200 as draw from some_users limit 200)
join (select item_id, row_number() over () % 200 as draw from some_items) using (draw);
"""
PREVIEWS = (
    'select * from "shop"."main"."{name}" limit 100',
    "/* a tool */ select * from (select {columns} from shop.{name} as t) as wrapped limit 1000",
)
OF_SEGMENT = "list_contains(getvariable('segment'), predictions.user_id)"
JOBS = {
    "one user's predictions": "from shop.predictions where user_id = {user!r}",
    "one user's scores": "from shop.recommendation_scores where user_id = {user!r}",
    "one user's reasons": "select count(*) from shop.recommendation_reasons where user_id = {user!r}",
    "an item's audience": "from shop.recommendation_scores where item_id = {item!r} "
    "order by score desc limit 500",
    **{
        f"{n:,} pairs": f"create or replace temp table chosen as from pairs order by draw limit {n};"
        "set variable segment = (select list(distinct user_id) from chosen);"
        f"from shop.predictions join chosen using (user_id, item_id) where {OF_SEGMENT}"
        for n in (20, 1000)
    },
    "a segment of 500": "set variable segment = (select list(user_id) from some_users);"
    f"select item_id, avg(prediction) from shop.predictions where {OF_SEGMENT} group by 1",
    "everyone's top 3 of 20 shelves": "select count(*), max(best) "
    "from (select max_by(item_id, score, 3) as best "
    "from shop.recommendation_scores join (select item_id, hash(item_id) % 20 as shelf from shop.items) "
    "using (item_id) group by user_id, shelf)",
}
# Quick where `predictions` only joins stored factors. Otherwise they compute every user.
OF_ALL_USERS = {
    "count(*)": "select count(*) from shop.predictions",
    "an item's 500 best users": "from shop.predictions where item_id = {item!r} "
    "order by prediction desc limit 500",
    "the mean of a tenth of the users": "select avg(prediction) from shop.predictions "
    "where hash(user_id) % 10 = 0",
    "a bare join to 1,000 pairs": "from pairs join shop.predictions using (user_id, item_id)",
}
COLUMNS = "select column_name from duckdb_columns() where schema_name = 'main' and table_name = ?"


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--part", "parts", multiple=True, type=click.Choice(["previews", "jobs", "all-users"]))
@click.option("--patience", default=30, show_default=True, help="Seconds after which a query is stopped.")
def main(path: Path, parts: tuple[str, ...], patience: int) -> None:
    with duckslope.open(path) as model:
        (ids,) = model.sql(
            "select quantile_disc((n_ratings, user_id), 0.5)[2] as user, "
            "(select item_id from popular_items where rank = 100) as item from users"
        ).to_pylist()
        groups = {
            "previews": [
                (name, form.format(name=name, columns=", ".join(f't."{column}"' for column in columns)))
                for name in model.relations()["relation"].to_pylist()
                for columns in [model.sql(COLUMNS, [name])["column_name"].to_pylist()]
                for form in PREVIEWS
            ],
            "jobs": [(name, query.format(**ids)) for name, query in JOBS.items()],
            "all-users": [(name, query.format(**ids)) for name, query in OF_ALL_USERS.items()],
        }
    for part in parts or groups:
        names, queries = zip(*groups[part], strict=True)
        table = {name: {part: name} for name in names}
        for python in PYTHONS:
            request = json.dumps([SETUP.format(path=path), queries, patience])
            version, answers = json.loads(
                subprocess.check_output([python, "-c", CLIENT], input=request, text=True)
            )
            # Of a relation's previews, the slowest stays.
            for (seconds, note), name in sorted(zip(answers, names, strict=True)):
                table[name][version] = f"{seconds:.2f}{note}"
        print_table(list(table.values()), ".2f")


if __name__ == "__main__":
    main()
