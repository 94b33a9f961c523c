import re
from pathlib import Path

import pyarrow.parquet as pq
from helpers import SAMPLE

import duckslope
from duckslope.jobs.evaluate import report


def test_the_page_is_complete_offline_and_keeps_names_as_text():
    name = "<img src=x onerror=alert(1)> $x$.parquet"
    Path(name).write_bytes(SAMPLE.read_bytes())
    options = {"methods": ["slope_one", "baseline"], "folds": 2}
    board = duckslope.evaluate(name, report="report.html", **options)
    page = Path("report.html").read_text(encoding="utf-8")
    assert board["rmse"].to_pylist() == sorted(board["rmse"].to_pylist())
    assert all(f"<td>{rmse:.4f}</td>" in page for rmse in board["rmse"].to_pylist())
    assert page.count("<svg") == 4
    assert "&lt;img src=x" in page
    assert not re.search(r"<img|<script|<link|href=\"[^#]", page)


def test_without_votes_there_is_no_threshold_chart():
    ratings = pq.read_table(SAMPLE, columns=["user_id", "item_id", "rating"])
    duckslope.evaluate(ratings, "fused_weighted", shrinkage=[0, 20], report="report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 3
    assert "no helpfulness votes" in page


def test_a_report_that_cannot_be_written_is_refused_before_any_work(run, monkeypatch):
    assert ".html" in run("evaluate", "absent.csv", "--report", "ratings.csv", status=2).stderr
    assert "existing folder" in run("evaluate", "absent.csv", "--report", "absent/a.html", status=1).stderr
    monkeypatch.setattr(report, "find_spec", lambda _: None)
    assert "pip install" in run("evaluate", "absent.csv", "--report", "a.html", status=1).stderr
