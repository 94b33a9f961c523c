"""Lists from events, against their formulas and small worked examples."""

import random
from collections import Counter
from datetime import datetime, timedelta
from itertools import permutations
from math import sqrt

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import ORDERS, build, events, random_ratings, rows, table
from list_formulas import Ranking, flagged

from duckslope.graph import planning

WEIGHTS = {"view": 0.2, "purchase": 1}
START = datetime(2024, 1, 1)
SHELVES = [
    *[(f"gory {n}", item, 1) for n in range(3) for item in ("saw", "saw 2")],
    *[(f"cosy {n}", item, 1) for n in range(5) for item in ("tea", "cake")],
]


def listed(answer, column="item_id"):
    return answer[column].to_pylist()


def random_events(seed, users, items, n_events, is_dated):
    """With repeats, views, guests and returns. Later events lean toward the later items."""
    rng, found = random.Random(seed), []
    for _ in range(n_events):
        moment, event = rng.random(), rng.choice(["view", "purchase", "purchase"])
        place = (moment**3 + rng.expovariate(5)) % 1
        found.append(
            {
                "user_id": rng.choice([None, *users]),
                "item_id": items[int(place * len(items))],
                "event": event,
                "quantity": rng.choice([1, 1, 1, 2, 40, -1]) if event == "purchase" else 1,
                "occurred_at": START + timedelta(minutes=int(moment * 500_000)) if is_dated else None,
            }
        )
    return found


@pytest.mark.parametrize(
    ("seed", "has_ratings", "is_dated", "n_items"),
    [
        (0, False, False, 14),
        (1, False, True, 70),
        (2, True, True, 14),
        (3, True, False, 14),
        (4, False, True, 120),
    ],
)
def test_lists_follow_the_formulas(seed, has_ratings, is_dated, n_items, monkeypatch):
    monkeypatch.setattr(planning, "BLOCK_ROWS", 10_000)
    if seed % 2:
        monkeypatch.setattr(planning, "MAX_STORED_PAIRS", 0)
    ratings = random_ratings(seed, n_users=20, n_items=n_items, density=0.3)
    users, items = (sorted({row[f"{side}_id"] for row in ratings}) for side in ("user", "item"))
    # The last case has histories longer than the part that teaches.
    done = random_events(
        seed, *((users[:5], items, 2000) if seed == 4 else (users, items, 12 * n_items)), is_dated
    )
    ratings = ratings[:40] if has_ratings else []
    reference = Reference(ratings) if ratings else None
    given = pa.Table.from_pylist(ratings) if ratings else None
    with build(given, events=pa.Table.from_pylist(done), event_weights=WEIGHTS) as model:
        ranking = Ranking(reference, ratings, events=done, weights=WEIGHTS, flagged=flagged(model))
        assert (ranking.strength > 0) == is_dated
        for u in ranking.users:
            scores = model.sql(
                "from recommendation_scores where user_id = ? order by item_id", [u]
            ).to_pylist()
            expected = ranking.scores(u)
            assert [tuple(row.values())[1:4] for row in scores] == [
                (j, pytest.approx(score, abs=1e-4), because) for j, (score, because) in expected.items()
            ]
            best = sorted(scores, key=lambda row: -row["score"])[:50]
            assert listed(model.recommend(u, 50)) == [row["item_id"] for row in best]
        if is_dated:
            trending = dict(rows(model, "select item_id, score from trending_items"))
            assert trending == pytest.approx({j: ranking.recent[j] for j in ranking.items}, abs=1e-6)


def test_dated_ratings_follow_the_formulas():
    ratings, rng = random_ratings(1, n_users=30, n_items=20), random.Random(0)
    items = sorted({row["item_id"] for row in ratings})
    for row in ratings[5:]:
        row["rated_at"] = START + timedelta(
            days=10 * items.index(row["item_id"]), minutes=rng.randrange(200_000)
        )
    with build(pa.Table.from_pylist(ratings[::-1])) as model:
        ranking = Ranking(Reference(ratings), ratings, flagged=flagged(model))
        assert ranking.strength > 0
        for u in ranking.users[:8]:
            found = model.recommend(u, 50)
            assert dict(zip(listed(found), listed(found, "score"), strict=True)) == pytest.approx(
                {j: score for j, (score, _) in ranking.scores(u).items()}, abs=1e-4
            )


def test_the_order_of_rows_and_the_threads_change_nothing(orders):
    lines = pq.read_table(ORDERS).to_pylist()
    with build(
        None, events=pa.Table.from_pylist(random.Random(0).sample(lines, len(lines))), threads=3
    ) as model:
        for relation in (
            "recommendations",
            "similar_items",
            "buy_again",
            "bought_together",
            "trending_items",
        ):
            assert rows(model, f"from {relation} order by all") == rows(
                orders, f"from {relation} order by all"
            )


def test_a_model_has_only_what_its_inputs_give_a_meaning_to(orders, shop, whole_shop):
    def names(model):
        return {
            name
            for (name,) in rows(
                model, "select name from (show all tables) where schema = 'main' and database = 'model'"
            )
        }

    of_events = {"events", "buy_again", "bought_together"}
    with build(None, events=events(*SHELVES)) as bare:
        assert names(orders) - names(bare) == {"bought_together", "trending_items"}
    assert names(orders) - names(shop) == of_events
    assert {"ratings", "predictions", "explanations", "suspicious_users"} <= names(shop) - names(orders)
    assert names(whole_shop) == names(shop) | of_events


def test_predictions_come_from_ratings_alone(shop, whole_shop):
    query = (
        "select item_id, round(prediction, 9), is_rated from predictions where user_id = 42 order by item_id"
    )
    assert rows(whole_shop, query) == rows(shop, query)
    assert whole_shop.audit().equals(shop.audit())


@pytest.mark.parametrize(
    ("lines", "stars", "pulls"),
    [([1], None, True), ([1, -1], None, False), ([3, -1], None, True), ([1], 1, False), ([1], 5, True)],
    ids=["bought", "returned", "partly returned", "one star", "five stars"],
)
def test_a_return_or_a_low_rating_cancels_a_purchase(lines, stars, pulls):
    ratings = stars and table(("me", "saw", stars), ("critic", "tea", 5), ("critic", "cake", 1))
    with build(ratings, events=events(*SHELVES, *(("me", "saw", n) for n in lines))) as model:
        found = model.recommend("me")
        assert "saw" not in listed(found)
        assert ("saw" in listed(found, "because_item_id")) == pulls
        assert listed(model.recommend("me", again=True)) == ["saw"] * pulls


def test_one_wholesale_order_does_not_dominate():
    with build(None, events=events(*SHELVES, ("trade", "saw", 80_000), ("trade", "nails", 80_000))) as model:
        assert listed(model.recommend("nobody", 2)) == ["cake", "tea"]
        assert listed(model.recommend(events={"saw": 1}, n=1)) == ["saw 2"]


def test_a_recent_purchase_pulls_harder_than_an_old_one():
    lines = [
        (f"{shelf} {n}", f"{shelf}{k}", 1, None, START + timedelta(50))
        for shelf in "ab"
        for n in range(3)
        for k in (1, 2)
    ]
    for user, old, new in [("ann", "a1", "b1"), ("bob", "b1", "a1")]:
        lines += [(user, old, 1, None, START), (user, new, 1, None, START + timedelta(100))]
    with build(None, events=events(*lines)) as model:
        assert [listed(model.recommend(user)) for user in ("ann", "bob")] == [["b2", "a2"], ["a2", "b2"]]


def test_guests_count_toward_trends_and_baskets(caplog):
    lines = [(n, "old", 1, f"o{n}", START + timedelta(n)) for n in range(40)]
    lines += [(None, item, 1, f"g{n}", START + timedelta(90)) for n in range(6) for item in ("new", "wrap")]
    with build(None, events=events(*lines)) as model:
        assert rows(model, "select count(*) from users") == [(40,)]
        assert rows(model, "select item_id from popular_items where rank = 1") == [("old",)]
        assert listed(model.recommend("nobody")) == ["new", "wrap", "old"]
        assert "listing trending items" in caplog.text
        assert listed(model.similar("new", bought_together=True), "n_baskets") == [6]
        assert listed(model.recommend(basket=["wrap"]), "because_item_id") == ["wrap", None]


def test_buy_again_follows_its_formula(orders):
    lines = [row for row in pq.read_table(ORDERS).to_pylist() if row["user_id"] is not None]
    ((now, half_life),) = rows(orders, "select now, half_life from internal.clock")
    habit, units, returned, times = Counter(), Counter(), Counter(), Counter()
    for row in lines:
        pair = row["user_id"], row["item_id"]
        if row["quantity"] < 0:
            returned[pair] -= row["quantity"]
            continue
        habit[pair] += 0.5 ** ((now - row["ordered_at"]) / timedelta(microseconds=2 * half_life))
        units[pair] += row["quantity"]
        times[pair] += 1
    buyers, regulars = Counter(j for _, j in times), Counter(j for (_, j), n in times.items() if n > 1)
    usual = (regulars.total() + 1) / (buyers.total() + 1)
    appeal = {
        j: sqrt((regulars[j] + 5 * usual) / (buyers[j] + 5)) * (recent + 1) ** 0.2 * boost**0.3
        for j, recent, boost in rows(orders, "select item_id, recent, boost from internal.popularity")
    }
    expected = {
        p: habit[p] * (1 - returned[p] / units[p]) * appeal[p[1]] for p in habit if returned[p] < units[p]
    }
    found = rows(orders, "select user_id, item_id, score from buy_again order by user_id, rank")
    assert {(u, j): score for u, j, score in found} == pytest.approx(expected, abs=1e-6)
    assert found == sorted(found, key=lambda row: (row[0], -row[2], row[1]))


def test_bought_together_counts_baskets_and_keeps_chance_pairs_out():
    rng = random.Random(0)
    baskets = [set(rng.sample(range(40), rng.choice([1, 2, 3, 12]))) for _ in range(600)]
    baskets = [basket | ({1} if 0 in basket and rng.random() < 0.9 else set()) for basket in baskets]
    baskets += [{2, 100}] * 60
    # Each customer's orders are numbered from 0, and a line may come twice.
    lines = [
        (n % 50, item, 1, n // 50) for n, basket in enumerate(baskets) for item in [*basket, min(basket)]
    ]
    shared = Counter(pair for basket in baskets for pair in permutations(basket, 2))
    alone = Counter(item for basket in baskets for item in basket)
    with build(None, events=events(*lines)) as model:
        assert rows(model, "from bought_together order by all") == [
            pytest.approx(
                (a, 1, b, shared[a, b], shared[a, b] * 660 / alone[a] / alone[b], shared[a, b] / alone[a])
            )
            for a, b in [(0, 1), (1, 0), (2, 100), (100, 2)]
        ]


def test_the_sample_shops_companions_are_found(orders, shop):
    assert listed(orders.similar(1003, 1, bought_together=True), "other_item_id") == [1007]
    assert listed(orders.recommend(basket=[1003, 1050], n=2)).count(1007) == 1
    assert not {1003, 1050} & {*listed(orders.recommend(basket=[1003, 1050], n=200))}
    assert listed(shop.recommend(basket=[1003])) == listed(shop.recommend({1003: 5}))


def test_with_nothing_new_a_known_user_gets_their_stored_list(orders, shop, whole_shop):
    for model, given in [(orders, "events"), (shop, "ratings"), (whole_shop, "events")]:
        stored = model.recommend(42, 50)
        assert model.recommend(42, 50, **{given: {}}).select(stored.column_names).equals(stored)


def test_the_newest_events_count_as_they_would_after_an_update():
    """But for what the other users learn from them: the weights are the stored ones."""
    with build(
        table(("me", "tea", 5), ("you", "tea", 1)), events=events(*SHELVES, ("me", "saw", 1))
    ) as model:

        def scores(**newest):
            found = model.recommend("me", **newest)
            return dict(zip(listed(found), listed(found, "score"), strict=True))

        before = scores()
        (bonus,) = rows(model, "select bonus / 1e9 from internal.popularity where item_id = 'saw 2'")[0]
        twice = scores(events={"saw": 1})
        assert (twice["saw 2"] - bonus) / (before["saw 2"] - bonus) == pytest.approx(0.8 / 0.667)
        assert twice["cake"] == before["cake"]
        assert scores(events={"saw": -1})["saw 2"] < 0
        assert scores(ratings={"saw": 1})["saw 2"] < 0
        assert scores(ratings={"tea": 1})["cake"] < 0
        assert scores(events={"cake": 1}).keys() == {"saw 2"}
        of_several = events(("me", "cake"), ("you", "saw 2"))
        assert scores(events=of_several).keys() == {"saw 2"}
        assert scores() == before


def test_the_newest_events_in_plain_sql(whole_shop):
    expected = whole_shop.recommend(42, ratings={1003: 5}, events={1050: 2})
    with duckdb.connect() as connection:
        connection.execute(
            f"attach '{whole_shop.path}' as other (read_only); create temp table events as select 1"
        )
        connection.execute("set variable visitor_id = 42; set variable visitor = map {1003: 5}")
        connection.execute("set variable visitor_events = [{'item_id': 1050, 'quantity': 2}]")
        query = "select item_id, score from other.visitor_scores order by score desc, item_id limit 10"
        assert connection.execute(query).fetchall() == list(
            zip(listed(expected), listed(expected, "score"), strict=True)
        )


def test_in_a_wide_catalogue_an_item_with_one_user_gets_no_neighbours():
    with build(
        None,
        events=events(
            *SHELVES,
            *((f"cosy {n % 5}", f"rare {n}", 1) for n in range(5)),
            *((f"u{n}", f"i{n}", 1) for n in range(10_000)),
        ),
    ) as model:
        assert rows(model, "select distinct item_id from similar_items order by all") == [
            ("cake",),
            ("saw",),
            ("saw 2",),
            ("tea",),
        ]
        assert len(model.recommend("u7", 50)) == 50
