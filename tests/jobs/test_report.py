import re
from pathlib import Path

import pyarrow as pa
import pytest
from helpers import ORDERS, SAMPLE, SMALL, random_ratings, table, write

import duckslope
from duckslope.graph.templates import methods
from duckslope.jobs.evaluate import advise
from duckslope.jobs.evaluate.charts import Axis


def page():
    return Path("report.html").read_text(encoding="utf-8")


def sections():
    return dict(re.findall(r'(?s)<section id="(\w+)">(.*?)</section>', page()))


def test_the_page_is_complete_offline_and_keeps_names_as_text():
    name = "<img src=x onerror=alert(1)> $x$.parquet"
    Path(name).write_bytes(SAMPLE.read_bytes())
    advice = advise(name, ["slope_one", "baseline"], folds=2, report="report.html")
    assert list(sections()) == ["advice", "lists", "predictions", "trust", "size", "activity"]
    assert all(f"<td>{rmse:.4f}</td>" in page() for rmse in advice.rows["rmse"].to_pylist())
    assert all(f"<li>{line}</li>" in page() for answer in advice.answers for line in answer.lines)
    assert all('class="whisker"' in text for name, text in sections().items() if name != "advice")
    assert "&lt;img src=x" in page()
    assert not re.search(r"<img|<script|<link|href=|url\(", page())


def test_every_swept_row_is_drawn_and_the_advice_names_its_setting():
    ratings = pa.Table.from_pylist(random_ratings(0, 30))
    board = duckslope.evaluate(ratings, "fused_weighted", shrinkage=[*range(22)], report="report.html")
    assert "trust" not in sections()
    assert sections()["predictions"].count("<circle") == len(board) == 22
    assert f"fused_weighted --shrinkage {board['shrinkage'][0].as_py():g}" in sections()["advice"]


def test_the_activity_chart_has_the_true_baseline_though_it_was_not_asked_for():
    train = table(*[(user, item, item % 5 + 1) for user in (4, 5) for item in range(user)])
    test = table((4, 4, 4), (5, 9, 5), (6, 1, 5))
    duckslope.evaluate(train, "slope_one", test=test, report="report.html")
    (row,) = duckslope.evaluate(train, "baseline", test=test).to_pylist()
    assert f"baseline: {row['cold_rmse']:.4f}, on 2 ratings" in sections()["activity"]
    assert re.findall(r">(under 5|\d+\+)<", sections()["activity"]) == ["under 5", "5+"] * 2


def test_events_and_stored_models_have_a_report_too(small):
    duckslope.evaluate(events=ORDERS, report="report.html")
    assert list(sections()) == ["advice", "lists"]
    assert "Items to buy again" in sections()["lists"]
    duckslope.evaluate(small, test=table(("ann", "z", 5)), report="report.html")
    assert list(sections()) == ["advice", "lists", "predictions"]


def test_each_method_is_explained_in_a_phrase():
    duckslope.evaluate(write(SMALL), report="report.html")
    phrases = dict(re.findall(r'<th scope="row">(\w+)\s*<small>(.+?)</small>', sections()["predictions"]))
    assert phrases.keys() == methods().keys()


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([0.871, 0.974], ["0.85", "0.90", "0.95", "1.00"]),
        ([-0.003, 0.004], ["-0.004", "-0.002", "0.000", "0.002", "0.004"]),
        ([0, 0], ["0.0000", "0.0005"]),
        ([3, 41], ["0", "10", "20", "30", "40", "50"]),
    ],
)
def test_an_axis_holds_its_values_between_round_numbers(values, ticks):
    axis = Axis.over(values)
    assert [text for _, text in axis.ticks] == ticks
    assert all(0 <= axis.place(value) <= 100 for value in values)


def test_a_report_that_cannot_be_written_is_refused_before_any_work(run):
    assert ".html" in run("evaluate", "absent.csv", "--report", "ratings.csv", status=2).stderr
    assert "existing folder" in run("evaluate", "absent.csv", "--report", "absent/a.html", status=1).stderr
