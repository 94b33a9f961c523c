import json
import random
import shlex

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import ITEMS, ORDERS, SAMPLE, SMALL, events, table, write

import duckslope
from duckslope.engines import Engine
from duckslope.graph.rendering import select
from duckslope.graph.templates import methods
from duckslope.jobs.evaluate import advise, experiment
from duckslope.settings import Resources


@pytest.fixture(autouse=True)
def few_methods(monkeypatch):
    """Fits are slow, and advice does not depend on which methods there are."""
    quick = {name: methods()[name] for name in ("baseline", "fused_weighted", "weighted_slope_one")}
    monkeypatch.setattr(experiment, "methods", lambda: quick)


def generated(rating, n_users=120, n_items=12):
    """`rating` gives the rest of a row, from a user, an item and a source of chance."""
    rng = random.Random(0)
    pairs = ((user, item) for user in range(n_users) for item in range(n_items) if rng.random() < 0.8)
    return table(*[(user, item, *rating(user, item, rng)) for user, item in pairs])


def additive(user, item, rng):
    """Slope One predicts these exactly, and a shrunk method does not."""
    return (user % 5 + item % 4,)


def facts_of_the_advised_model(run, text):
    run(*shlex.split(text.splitlines()[-1].removeprefix("To build it: duckslope ")), "-o", "advised.duckdb")
    with duckslope.open("advised.duckdb") as model:
        return {row["key"]: row["value"] for row in model.info().to_pylist()}


def test_a_bare_run_answers_both_questions_with_the_figures_of_separate_runs(run):
    result = run("evaluate", SAMPLE, "--format", "json")
    lines = result.stderr.splitlines()
    for split, opening in [("random", "  On a random fifth"), ("time", "  On the latest fifth")]:
        board = duckslope.evaluate(SAMPLE, split=split, top=10).to_pylist()
        ndcg = {row["ranker"]: row["ndcg"] for row in board}
        (line,) = (line for line in lines if line.startswith(opening))
        assert f"{ndcg['default']:.3f}, against {ndcg['popular']:.3f} for popular items. Better" in line
    best = json.loads(result.stdout)[0]
    assert f"None beats the default fused_weighted, with {best['rmse']:.3f}." in result.stderr
    assert "every list stays the same" in result.stderr
    off = duckslope.evaluate(SAMPLE, "fused_weighted", trust="off")["rmse"][0].as_py()
    assert f"RMSE of fused_weighted: weight {best['rmse']:.3f}, off {off:.3f}" in result.stderr
    assert lines[-1] == f"To build it: duckslope build {shlex.quote(str(SAMPLE))}"


def test_a_clear_gain_is_advised_and_the_command_builds_it(run):
    pq.write_table(generated(additive), "my ratings.parquet")
    result = run("evaluate", "my ratings.parquet", "--scale", 0, 9)
    assert "votes" not in result.stderr
    assert "latest fifth" not in result.stderr
    facts = facts_of_the_advised_model(run, result.stderr)
    assert (facts["method"], facts["scale_high"]) == ("weighted_slope_one", "9")


def test_a_gain_within_the_noise_is_not():
    advice = advise(
        generated(lambda user, item, rng: (rng.randint(1, 5),)), "fused_weighted", shrinkage=[20, 21]
    )
    best = advice.rows.to_pylist()[0]
    assert best["gain"] > 0
    assert (advice.options, advice.command) == ({}, "duckslope build RATINGS -o shop.duckdb")
    assert "no reason to change" in str(advice)


def test_nor_is_one_that_rests_on_a_few_users():
    advice = advise(generated(additive, n_users=20))
    assert advice.rows["method"][0].as_py() == "weighted_slope_one"
    assert advice.options == {}
    assert "Too few users to tell" in str(advice)


def test_a_setting_that_adds_nothing_to_the_winner_keeps_its_default():
    assert advise(generated(additive), shrinkage=[5, 20]).options == {"method": "weighted_slope_one"}


def test_less_training_data_is_never_advised():
    advice = advise(generated(additive), ["fused_weighted", "weighted_slope_one"], train_share=[0.5, 1])
    assert "weighted_slope_one --train-share 1:" in str(advice)
    assert "train-share" not in advice.command


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ([0.11, 0.09] * 15, "better"),
        ([-0.11, -0.09] * 15, "worse"),
        ([0.11, 0.09] * 14, "unsure"),
        ([0.3, -0.2] * 15, "noise"),
        ([0.001] * 30, "slight"),
    ],
)
def test_verdicts(gains, verdict):
    rows = [
        {"trial": trial, "user_hash": user, "weight": 1.0, "total": 0.5 + gain * trial}
        for user, gain in enumerate(gains)
        for trial in (0, 1)
    ]
    pairs = "(select 1 as trial, 0 as rival)"
    with Engine(Resources()) as engine, engine.lend(pa.Table.from_pylist(rows)) as scores:
        query = select("paired_gains", scores=scores, pairs=pairs, measure="ndcg", by_activity=False)
        assert [row["verdict"] for row in engine.rows(query, "test")] == [verdict]


def test_votes_that_mislead_are_turned_off():
    def rating(user, item, rng):
        # Readers vote down the reviews of the items' true admirers.
        is_high = rng.random() < 0.5
        return 5 if is_high else 1, 0 if is_high else 20, 20

    advice = advise(generated(rating))
    assert advice.options["trust"] == "off"
    assert "Use --trust off" in str(advice)
    assert "trust" not in advise(generated(rating), trust="weight").options


def test_a_default_that_is_too_slow_is_compared_on_a_sample(monkeypatch, caplog):
    monkeypatch.setattr(experiment, "is_affordable", lambda _, method: method.name != "fused_weighted")
    monkeypatch.setattr("duckslope.jobs.evaluate.study.SAMPLE_WORK", 12 * 77**2 / 2)
    advice = advise(generated(additive))
    assert "Left out as too slow on this data: fused_weighted." in caplog.text
    assert "fused_weighted" not in advice.rows["method"].to_pylist()
    n_sampled = int(str(advice).split("it was tried on ")[1].split()[0])
    assert 0 < n_sampled < advice.rows["n_test"][0].as_py()
    assert advice.options == {"method": "weighted_slope_one"}


def test_a_list_setting_is_advised_only_if_it_beats_the_default():
    assert advise(SAMPLE, max_history=[1, 200]).options == {}
    advice = advise(SAMPLE, max_history=[1, 100])
    assert advice.options == {"max_history": 100}
    assert len(set(advice.lists["tested_on"].to_pylist())) == 2


def test_lists_by_prediction_do_change_with_the_method():
    assert "every list stays" not in str(advise(generated(additive), rank_by="prediction"))


def test_events_get_advice_and_with_ratings_a_method_too(run):
    text = run("evaluate", "--events", ORDERS, "--items", ITEMS).stderr
    assert "On the latest fifth of the events: " in text
    assert "Items to buy again: " in text
    assert "method" not in text
    assert facts_of_the_advised_model(run, text)["title_column"] == "title"
    assert "Which method predicts ratings best?" in str(advise(SAMPLE, events=ORDERS))


def test_the_command_repeats_how_the_input_was_read(run):
    rng = random.Random(0)
    lines = [(user, rng.randrange(9), rng.choice(["look", "pay"])) for user in range(20) for _ in range(6)]
    pq.write_table(events(*lines, columns=("user", "item", "event")), "-log.parquet")
    advice = advise(events="-log.parquet", event_weights={"look": 0.25, "pay": 1}, anonymous=["0", "1"])
    options = json.loads(facts_of_the_advised_model(run, str(advice))["input_options"])
    assert options == {"event_weights": {"look": 0.25, "pay": 1}, "anonymous": ["0", "1"]}


def test_lists_that_cannot_be_judged_leave_the_rest_of_the_advice():
    advice = advise(write(SMALL), test=table(("ann", "z", 1)))
    assert "lists cannot be judged" in str(advice)
    assert (advice.lists, advice.command) == (None, "duckslope build ratings.csv")


def test_a_format_or_a_method_shows_every_column(run):
    path = write(SMALL)
    assert "cold_rmse" not in run("evaluate", path).stdout
    assert "cold_rmse" in run("evaluate", path, "--format", "table").stdout
    assert "cold_rmse" in run("evaluate", path, "--method", "baseline").stdout
