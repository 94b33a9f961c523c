import json
import random
from math import log2
from statistics import fmean

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import SAMPLE, alter, build, random_ratings, rows, table, write
from list_formulas import Ranking, flagged

import duckslope
from duckslope.graph import planning


def items_of(answer):
    return answer["item_id"].to_pylist()


def cut_from_live_scores(model):
    ranked = "row_number() over (partition by user_id order by score desc, item_id) as rank"
    query = f"select user_id, {ranked}, * exclude (user_id) from recommendation_scores qualify rank <= 50"
    return rows(model, query + " order by all")


@pytest.mark.parametrize("seed", range(6))
def test_lists_follow_the_formulas(seed, monkeypatch):
    monkeypatch.setattr(planning, "BLOCK_ROWS", 10_000)
    if seed % 2:
        monkeypatch.setattr(planning, "MAX_STORED_PAIRS", 0)
    ratings = random_ratings(seed, n_users=20, n_items=70 if seed < 2 else 14, density=0.3)
    reference = Reference(ratings, min_trust=0.2)
    max_history = [200, 3, 8][seed % 3]
    with build(pa.Table.from_pylist(ratings), min_trust=0.2, max_history=max_history) as model:
        ranking = Ranking(reference, ratings, max_history, flagged=flagged(model))
        assert rows(model, "from recommendation_scores order by user_id, item_id") == [
            (u, j, pytest.approx(score, abs=1e-5), because, score <= 0)
            for u in reference.users
            for j, (score, because) in ranking.scores(u).items()
        ]
        assert rows(model, "from recommendations order by all") == cut_from_live_scores(model)
        assert rows(model, "from similar_items order by all") == [
            (k, rank, j, pytest.approx(similarity, abs=1e-8))
            for k in reference.items
            for rank, (j, similarity) in enumerate(ranking.similar(k).items(), 1)
        ]


def test_stored_lists_are_the_top_of_the_live_scores_and_hold_nothing_rated(shop):
    assert rows(shop, "from recommendations order by all") == cut_from_live_scores(shop)
    assert rows(shop, "select count(*) from recommendations join ratings using (user_id, item_id)") == [(0,)]
    assert items_of(shop.recommend(42, 60))[:10] == items_of(shop.recommend("42"))


def test_an_items_audience_is_its_column_of_the_scores(shop):
    scores = rows(shop, "from recommendation_scores order by user_id, item_id")
    audience = rows(shop, "from recommendation_scores where item_id = 1003 order by user_id")
    assert audience == [row for row in scores if row[1] == 1003] != []


def test_shuffling_the_input_changes_nothing(shop):
    ratings = pq.read_table(SAMPLE).to_pylist()
    with build(pa.Table.from_pylist(random.Random(0).sample(ratings, len(ratings))), threads=3) as model:
        for relation in ("recommendations", "similar_items", "suspicious_users"):
            assert rows(model, f"from {relation} order by all") == rows(shop, f"from {relation} order by all")


TWO_SHELVES = [
    *[(f"gory {n}", item, 5, 0, 0) for n in range(3) for item in ("saw", "saw 2")],
    *[(f"cosy {n}", item, 5, 0, 0) for n in range(5) for item in ("tea", "cake")],
    *[(f"sorry {n}", "dud", 1, 0, 0) for n in range(9)],
]


@pytest.mark.parametrize(
    ("rating", "expected"),
    [
        ((5, 0, 0), [("saw 2", "saw"), ("cake", None), ("tea", None), ("dud", None)]),
        ((1, 0, 0), [("cake", None), ("tea", None), ("saw 2", None), ("dud", None)]),
        ((5, 0, 9), [("cake", None), ("tea", None), ("saw 2", None), ("dud", None)]),
    ],
    ids=["liked", "one star", "untrusted"],
)
def test_only_a_trusted_liking_pulls_in_more_and_fillers_are_marked(rating, expected):
    with build(table(*TWO_SHELVES, ("me", "saw", *rating)), min_trust=0.5) as model:
        found = model.recommend("me").to_pylist()
    assert [(row["item_id"], row["because_item_id"]) for row in found] == expected
    assert [row["is_fallback"] for row in found] == [because is None for _, because in expected]


def test_an_unknown_user_gets_popular_items_and_one_who_rated_everything_gets_none(caplog):
    everything = [("all", item, 3, 0, 0) for item in ("saw", "saw 2", "tea", "cake", "dud")]
    with build(table(*TWO_SHELVES, *everything)) as model:
        assert items_of(model.recommend("all")) == []
        assert len(model.recommend("gory 0")) == 3
        assert "Unknown" not in caplog.text
        assert items_of(model.recommend("nobody", 3)) == ["cake", "tea", "saw"]
        assert "Unknown user 'nobody'" in caplog.text


def test_rank_by_prediction():
    with build(SAMPLE, rank_by="prediction", method="slope_one") as model:
        query = "select item_id from predictions where user_id = 7 and not is_rated"
        query += " order by round(prediction, 9) desc, item_id"
        assert items_of(model.recommend(7, 50)) == items_of(model.sql(query))[:50]
        listed = model.recommend({1003: 5, 1050: 2})
        assert listed["score"].to_pylist() == pytest.approx(listed["prediction"].to_pylist())


def test_similar(run, shop):
    found = json.loads(run("similar", shop.path, 1003, "-n", 3, "--format", "json").stdout)
    assert [tuple(row.values()) for row in found] == rows(
        shop, "select * exclude (item_id) from similar_items where item_id = 1003 order by rank limit 3"
    )
    assert "Unknown item" in run("similar", shop.path, "nothing").stderr
    assert "50" in run("similar", shop.path, 1003, "-n", 51, status=2).stderr


def test_list_quality_follows_its_definitions():
    ratings = random_ratings(3, n_users=30, n_items=20)
    train, test = ratings[60:], pa.Table.from_pylist(ratings[:60])
    reference = Reference(train)
    liked = {}
    for row in ratings[:60]:
        if row["user_id"] in reference.users and row["rating"] >= reference.low + 0.75 * (
            reference.high - reference.low
        ):
            liked.setdefault(row["user_id"], set()).add(row["item_id"])
    most_rated = sorted(reference.items, key=lambda j: -len(reference.raters[j]))
    lists = {"popular": {u: [j for j in most_rated if j not in reference.rated[u]][:3] for u in liked}}
    for ranker, rank_by in [("default", "score"), ("prediction", "prediction")]:
        with build(pa.Table.from_pylist(train), rank_by=rank_by) as model:
            lists[ranker] = {u: items_of(model.recommend(u, 3)) for u in liked}

    board = duckslope.evaluate(pa.Table.from_pylist(train), test=test, top=3).to_pylist()
    assert {row["ranker"] for row in board} == set(lists)
    for row in board:
        shown = lists[row["ranker"]]
        gains = {u: [1 / log2(place + 2) for place, j in enumerate(shown[u]) if j in liked[u]] for u in liked}
        ideals = {u: sum(1 / log2(place + 2) for place in range(min(3, len(liked[u])))) for u in liked}
        assert [row[name] for name in ("ndcg", "precision", "recall", "catalog_coverage")] == pytest.approx(
            [
                fmean(sum(gains[u]) / ideals[u] for u in liked),
                fmean(len(gains[u]) / 3 for u in liked),
                fmean(len(gains[u]) / len(liked[u]) for u in liked),
                len({j for u in liked for j in shown[u]}) / len(reference.items),
            ]
        )


def shelves(*values):
    """Two groups of users, each with a shelf of its own, whose ratings repeat these values."""
    pairs = [(user, f"{'ab'[user % 2]}{item}") for user in range(1, 13) for item in range(3)]
    rated = [(user, item, values[number % len(values)]) for number, (user, item) in enumerate(pairs)]
    return write("".join(f"{user},{item},{value}\n" for user, item, value in [*rated, (0, "b0", values[0])]))


@pytest.mark.parametrize(
    ("values", "is_counts"),
    [([4, 4, 4, 5], False), ([1] * 35 + [2], True), ([1, 2, 1, 3, 1, 2, 6, 1, 1, 12, 24, 1, 36], True)],
    ids=["only 4 and 5", "one 2 among 1s", "quantities"],
)
def test_ratings_that_do_not_fill_a_scale_give_real_lists(command, values, is_counts):
    summary = command("build", shelves(*values), "-o", "model.duckdb").stderr
    assert ("as quantities are" in summary) == is_counts
    listed = alter("select item_id, because_item_id from recommendations where user_id = 0 and rank <= 2")
    assert sorted(listed) == [("b1", "b0"), ("b2", "b0")]


def test_ratings_in_which_nobody_likes_anything_are_refused(command):
    assert "nobody likes anything" in command("build", shelves(0), "--scale", 0, 5, status=1).stderr
