"""Jobs that cannot fit are refused before the work, with the option that would make them fit."""

import logging
import shutil
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from helpers import SAMPLE, build, table

import duckslope
from duckslope.engines import Engine, local


@pytest.fixture
def bestseller():
    """200,000 users who share one item: 40 billion pairs of users."""
    ratings = (
        "select range // 2 as user_id, range % 2 * (range % 997 + 1) as item_id, range % 5 + 1 as rating"
    )
    return duckdb.sql(f"{ratings} from range(400000)").to_arrow_table()


@pytest.fixture
def no_pair_work(monkeypatch):
    monkeypatch.setattr(Engine, "fill", lambda *_, **__: pytest.fail("The work began."))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"hops": 2}, "Use --hops 1"),
        ({"rank_by": "prediction"}, "Use --rank-by score"),
    ],
)
def test_a_build_that_would_take_too_long(bestseller, no_pair_work, options, advice):
    with pytest.raises(duckslope.DuckslopeError, match=f"{advice}.* or allow it with --max-hours [1-9]"):
        build(bestseller, max_hours=0.05, threads=2, **options)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("job", [build, duckslope.evaluate])
def test_a_fit_that_would_take_too_long(bestseller, no_pair_work, job):
    with pytest.raises(duckslope.DuckslopeError, match="Choose a --method without factors"):
        job(bestseller, method="blend", max_hours=0.0005, threads=2)


def test_one_huge_history_is_capped_by_default(no_pair_work):
    ratings = duckdb.sql("select 1 as user_id, range as item_id, range % 5 + 1 as rating from range(400000)")
    with pytest.raises(duckslope.DuckslopeError, match="Lower --max-history"):
        build(ratings.to_arrow_table(), max_history=10**6, threads=1)
    with pytest.raises(pytest.fail.Exception, match="The work began"):
        build(ratings.to_arrow_table(), threads=1)


def test_an_evaluation_counts_its_folds_and_sweeps(bestseller, no_pair_work):
    options = {"methods": "user_knn", "threads": 1, "max_hours": 1}
    with pytest.raises(duckslope.DuckslopeError, match="another --method than user_knn"):
        duckslope.evaluate(bestseller, folds=2, min_trust="0,.1,.2,.3,.4,.5,.6,.7", **options)
    with pytest.raises(pytest.fail.Exception, match="The work began"):
        duckslope.evaluate(bestseller, folds=2, neighbors="1,2,3,4,5,6,7,8", **options)


def test_a_long_job_is_announced_and_the_advised_limit_lets_it_run(monkeypatch, run, caplog):
    monkeypatch.setattr(local, "ROWS_PER_THREAD_HOUR", 1000)
    hours = run("build", SAMPLE, status=1).stderr.split("--max-hours ")[1].strip(".\n")
    with caplog.at_level(logging.INFO):
        assert "should take about" in run("build", SAMPLE, "--max-hours", hours).stderr


def test_a_full_disk_leaves_the_model_as_it_was(monkeypatch):
    with build(SAMPLE) as model:
        before = model.path.read_bytes()
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
        for job in (
            lambda: build(SAMPLE),
            lambda: model.update(table((1, 999, 3))),
            lambda: model.forget(42),
        ):
            with pytest.raises(duckslope.DuckslopeError, match="put the model on another disk"):
                job()
        assert model.path.read_bytes() == before


def test_work_past_the_memory_limit_needs_room(monkeypatch):
    monkeypatch.setattr(Engine, "memory_bytes", lambda _: 0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_500_000))
    with pytest.raises(duckslope.DuckslopeError, match="--work-dir"):
        build(SAMPLE)


def test_the_memory_limit_in_bytes():
    with Engine(duckslope.settings.Resources(memory_limit="4GB")) as engine:
        assert engine.memory_bytes() == pytest.approx(4e9, rel=0.02)
