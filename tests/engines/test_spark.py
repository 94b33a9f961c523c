"""The same results on a Spark cluster of two executor processes."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pytest
from formulas import Reference
from helpers import ITEMS, ORDERS, SAMPLE, build, random_ratings, rows, table
from prediction_checks import check_predictions, check_statistics, random_links

import duckslope
from duckslope.graph import planning
from duckslope.graph.templates import methods

on_spark = pytest.mark.spark
# On jobs this short, Java's optimising compiler costs more than it saves.
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@pytest.fixture(scope="module")
def events(tmp_path_factory):
    return tmp_path_factory.mktemp("events")


@pytest.fixture(scope="module")
def spark(events):
    from pyspark.sql import SparkSession

    settings = {
        "spark.executor.memory": "2g",
        "spark.driver.extraJavaOptions": QUICK_START,
        "spark.executor.extraJavaOptions": QUICK_START,
        "spark.sql.shuffle.partitions": 2,
        "spark.ui.enabled": False,
        "spark.log.level": "OFF",
        "spark.eventLog.enabled": True,
        "spark.eventLog.dir": events.as_uri(),
        "spark.eventLog.compress": False,
        "spark.eventLog.rolling.enabled": False,
    }
    with SparkSession.builder.master("local-cluster[2,1,2048]").config(map=settings).getOrCreate() as session:
        yield session


def logged(events, kind):
    (log,) = (path for path in events.iterdir() if not path.name.startswith("."))
    lines = log.read_text().split("\n")[:-1]
    return [json.loads(line) for line in lines if line.startswith(f'{{"Event":"SparkListener{kind}"')]


def assert_same_lists(model, other):
    for relation in ("recommendations", "similar_items"):
        assert rows(model, f"from {relation}") == rows(other, f"from {relation} order by all")


@on_spark
@pytest.mark.parametrize("stores_pairs", [True, False])
def test_the_formulas_hold(spark, monkeypatch, stores_pairs):
    ratings = random_ratings(5 if stores_pairs else 3, n_users=20, n_items=16, density=0.2)
    settings = {"min_trust": 0.3, "hops": 3, "neighbors": 3} if stores_pairs else {"similarity": "cosine"}
    links = random_links(ratings, 5) if stores_pairs else []
    if not stores_pairs:
        monkeypatch.setattr(planning, "MAX_STORED_PAIRS", 0)
    options = settings | {"network": pa.Table.from_pylist(links) if links else None}
    Path(work := "it's [a] work?dir=1 %20").mkdir()
    build(pa.Table.from_pylist(ratings), engine=spark, work_dir=work, **options)
    reference = Reference(ratings, network=links, **settings)
    with duckslope.open("model.duckdb", engine=spark) as model:
        check_statistics(model, reference)
        check_predictions(model, reference, {(row["user_id"], row["item_id"]) for row in ratings})
        assert_same_lists(model, duckslope.build(pa.Table.from_pylist(ratings), "local.duckdb", **options))
    assert (list(Path(work).iterdir()), spark.catalog.listTables()) == ([], [])


@on_spark
def test_events_a_catalogue_and_factors_give_the_same_model(spark):
    options = {"events": ORDERS, "items": ITEMS, "available": "in_stock", "method": "factors"}
    with (
        duckslope.build(SAMPLE, "cluster.duckdb", engine=spark, **options) as model,
        duckslope.build(SAMPLE, "local.duckdb", **options) as local,
    ):
        assert_same_lists(model, local)
        assert model.sql("from bought_together") == local.sql("from bought_together")
        assert model.predict(42, 1003) == pytest.approx(local.predict(42, 1003), abs=1e-4)


@on_spark
def test_a_dataframe_is_checked_and_split_as_its_rows_are(spark):
    day = datetime(2024, 1, 1, tzinfo=UTC)
    ratings = [row | {"time": day, "review": "Fine."} for row in random_ratings(1)]
    ratings += [ratings[0] | {"rating": ratings[1]["rating"]}, ratings[2] | {"rating": None}]
    frame = spark.createDataFrame(pa.Table.from_pylist(ratings))
    found, expected = (
        duckslope.evaluate(source, "weighted_slope_one", folds=2, engine=engine).drop("seconds").to_pylist()
        for source, engine in [(frame, spark), (pa.Table.from_pylist(ratings), "duckdb")]
    )
    assert found == [pytest.approx(row) for row in expected]


@on_spark
def test_a_bestseller_is_spread_over_tasks(spark, events, monkeypatch):
    from duckslope.engines.spark import cluster

    check_sharing = cluster._check_sharing

    def as_if_large(session, probe):
        session.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
        session.conf.set("spark.sql.adaptive.coalescePartitions.enabled", False)
        session.conf.set("spark.sql.shuffle.partitions", 8)
        check_sharing(session, probe)

    monkeypatch.setattr(cluster, "_check_sharing", as_if_large)
    n_before = len(logged(events, "TaskEnd"))
    ratings = [(user, item, (user + item) % 5 + 1) for user in range(600) for item in (0, user + 1)]
    duckslope.evaluate(table(*ratings), "user_knn", engine=spark)
    stages = defaultdict(list)
    for task in logged(events, "TaskEnd")[n_before:]:
        stages[task["Stage ID"]].append(
            task["Task Metrics"]["Shuffle Write Metrics"]["Shuffle Records Written"]
        )
    largest = max(stages.values(), key=sum)
    assert sum(largest) > 30_000
    assert max(largest) < 0.6 * sum(largest)


@on_spark
def test_filmtrust_agrees_though_an_executor_is_killed(spark, events, real_data):
    train, test = (real_data / "filmtrust" / f"{part}.parquet" for part in ("train", "test"))
    n_before = len(logged(events, "TaskEnd"))
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(build, train, engine=spark)
        while len(logged(events, "TaskEnd")) < n_before + 5 and not building.done():
            time.sleep(0.2)
        # The cluster's executors are children of this process's own driver.
        children = subprocess.check_output(["pgrep", "-P", str(spark.sparkContext._gateway.proc.pid), "java"])
        assert not building.done()
        os.kill(int(children.split()[0]), signal.SIGKILL)
        building.result()
    assert logged(events, "ExecutorRemoved")
    with duckslope.open("model.duckdb", engine=spark) as model, duckslope.build(train) as local:
        assert_same_lists(model, local)
        for method in methods("fused_weighted"):
            found, expected = (
                one.predict_pairs(test, method)["prediction"].to_pylist() for one in (model, local)
            )
            assert found == pytest.approx(expected, abs=1e-6, rel=0), method


@on_spark
def test_a_failed_job_leaves_the_previous_model(spark, monkeypatch):
    from duckslope.engines.spark import engine

    before = build(SAMPLE).path.read_bytes()
    failing = "select * from range(1) where raise_error('A task failed.') is null"
    monkeypatch.setattr(engine, "translated", lambda *_: failing)
    with pytest.raises(duckslope.DuckslopeError, match=r"Spark could not compute .*A task failed"):
        build(SAMPLE, engine=spark)
    with pytest.raises(duckslope.DuckslopeError, match="already runs on local-cluster"):
        build(SAMPLE, engine="spark", master="local")
    assert Path("model.duckdb").read_bytes() == before


def command(*arguments, before="", **options):
    code = f"{before}\nfrom duckslope.cli import run; run()"
    arguments = ["build", SAMPLE, "--engine", "spark", *arguments]
    return subprocess.Popen(
        [sys.executable, "-c", code, *arguments], stderr=subprocess.PIPE, text=True, **options
    )


def assert_refused(process, message):
    error = process.communicate(timeout=60)[1]
    assert (process.returncode, message in error, "Traceback" in error) == (1, True, False), error
    assert not Path("ratings.duckdb").exists()


@on_spark
def test_a_cluster_that_does_no_work():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        assert_refused(
            command("--master", f"spark://127.0.0.1:{unanswered.getsockname()[1]}"), "Check --master"
        )
    impatient = "from duckslope.engines.spark import cluster; cluster.PATIENCE_SECONDS = 2"
    assert_refused(command("--master", "local-cluster[0,1,1024]", before=impatient), "no worker took a task")
    assert_refused(command(env=os.environ | {"JAVA_HOME": str(Path.cwd())}), "needs Java")


def test_without_the_extra(run):
    assert_refused(command(before="import sys; sys.modules['pyspark'] = None"), "pip install '.[spark]'")
    assert "--engine spark" in run("build", SAMPLE, "--master", "local", status=2).stderr
