"""Each sign of fraud, planted among the sample's honest customers."""

import json
import random
from bisect import bisect_left
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import SAMPLE, build, rows

from duckslope.engines import Engine
from duckslope.graph.dataset import Dataset
from duckslope.graph.plan import Plan
from duckslope.graph.run import Cache, Run
from duckslope.settings import Resources

HONEST = [row for row in pq.read_table(SAMPLE).to_pylist() if row["user_id"] < 900]
ITEMS = sorted({row["item_id"] for row in HONEST})
WORST = 1097
BEST = Counter(row["item_id"] for row in HONEST if row["rating"] == 5).most_common(1)[0][0]
FAKES = list(range(2000, 2012))


def flagged(planted):
    with build(pa.Table.from_pylist(HONEST + planted)) as model:
        return {row["user_id"]: row["reason"] for row in model.audit().to_pylist()}


def profile(user, ratings, **more):
    return [{"user_id": user, "item_id": item, "rating": rating, **more} for item, rating in ratings.items()]


def ratings_of(user):
    return {row["item_id"]: row["rating"] for row in HONEST if row["user_id"] == user}


def check(planted, users, phrase):
    found = flagged(planted)
    assert sorted(found) == users
    assert all(phrase in reason for reason in found.values())


def ring(users, items, rating=5):
    return [row for user in users for row in profile(user, dict.fromkeys(items, rating))]


@contextmanager
def judged(ratings, verdicts=None):
    """The signs alone, with no model around them."""
    pq.write_table(pa.Table.from_pylist(ratings, pq.read_schema(SAMPLE)), "ratings.parquet")
    decided = ", ".join(f"('{user}', {is_fake})" for user, is_fake in (verdicts or {}).items())
    with Engine(Resources()) as engine:
        dataset = Dataset(
            engine.store("from 'ratings.parquet'", "read"),
            verdicts=verdicts and engine.store(f"from (values {decided}) as v (user_id, is_fake)", "read"),
        )
        yield Run(Cache(engine), dataset, Plan())


def risks(ratings, verdicts=None):
    with judged(ratings, verdicts) as run:
        return {row["user_id"]: row["risk"] for row in run.rows("user_risks")}


def above_half(found):
    return sorted(user for user, risk in found.items() if risk >= 0.5)


def test_honest_customers_are_not_flagged():
    assert flagged([]) == {}


def test_votes_need_more_than_one_unpopular_review():
    votes = {"helpful_votes": 1, "total_votes": 20}
    planted = profile(2000, {1001: 4, 1002: 4, 1003: 4}, **votes) + profile(2001, {1001: 4}, **votes)
    check(planted, [2000], "helpful in only 3 of 60 votes")


def test_copied_profiles():
    original = next(user for user in range(1, 400) if len(ratings_of(user)) > 30)
    planted = [
        row for user in FAKES[:3] for row in profile(user, ratings_of(original) | {ITEMS[user % 7]: 3})
    ]
    check(planted, [original, *FAKES[:3]], "accounts with almost the same ratings")


@pytest.mark.parametrize(("item", "caught"), [(WORST, FAKES), (BEST, [])])
def test_a_burst_counts_only_against_the_consensus(item, caught):
    night = datetime(2025, 3, 1, 2)
    planted = [
        row
        for n, user in enumerate(FAKES)
        for row in profile(user, {item: 5}, rated_at=night + timedelta(minutes=n))
    ]
    check(planted, caught, f"12 accounts that gave item {WORST} the highest rating on 2025-03-01")


def test_a_campaign_with_no_votes_or_times():
    rng = random.Random(0)
    planted = [
        row
        for user in FAKES
        for row in profile(
            user, {item: rng.choice([1, 2, 4, 5]) for item in rng.sample(ITEMS, 60)} | {WORST: 5}
        )
    ]
    check(planted, FAKES, f"unusual accounts that gave item {WORST} the highest rating")


def test_nobody_is_removed_unless_asked(run, shop):
    fakes = list(range(901, 909))
    result = run("audit", shop.path, "--format", "json")
    assert sorted(row["user_id"] for row in json.loads(result.stdout)) == fakes
    assert "Flagged 8 of 408 users" in result.stderr
    assert rows(shop, "select count(distinct user_id) from trusted_ratings") == [(408,)]

    with build(pa.Table.from_pylist(HONEST)) as clean:
        expected = clean.predict(7, WORST)
    with build(SAMPLE, exclude_suspicious=True) as model:
        assert model.predict(7, WORST) == pytest.approx(expected)
        assert rows(model, "select count(*) from users") == [(408,)]
        assert rows(model, "select bool_and(is_fallback) from predictions where user_id = 901") == [(True,)]


def test_reasons_give_the_title():
    with build(SAMPLE, items=SAMPLE.with_name("items.csv"), method="blend", exclude_suspicious=True) as model:
        assert (
            f"gave item {WORST} (Everyday Guitar Strings) the highest" in model.audit()["reason"][0].as_py()
        )


def test_audit_groups_rings_with_their_items():
    large, small = FAKES[:8], FAKES[8:]
    planted = ring(large, range(1, 6)) + ring(small, range(11, 14)) + ring(small, [14], rating=1)
    # Praise for a bestseller is only cover, and does not join the two.
    planted += ring(FAKES, [BEST])
    with build(pa.Table.from_pylist(HONEST + planted)) as model:
        found = model.audit().to_pylist()
        assert [(row["user_id"], row["ring"]) for row in found] == [(u, 1 + (u in small)) for u in FAKES]
        assert found[0]["reason"].endswith(
            "they and 7 other accounts rate the same little-known items alike, far beyond chance; "
            "6 of their 6 ratings side with suspect accounts; their ring pushes 1, 2, 3 and 2 more"
        )
        assert found[-1]["reason"].endswith("their ring pushes 11, 12, 13; their ring sinks 14")
        assert rows(model, "from ring_items where ring = 2") == [
            (2, item, item < 14, 4) for item in range(11, 15)
        ]
        assert rows(model, "select user_id from users where risk >= 0.5") == [(user,) for user in FAKES]
        assert rows(model, "select bool_and(risk between 0 and 1), count(risk) from users") == [(True, 412)]


def test_a_ring_that_shares_out_its_items_is_one_ring():
    rng = random.Random(0)
    planted = [row for user in range(2000, 2030) for row in ring([user], rng.sample(range(1, 16), 6))]
    with judged(HONEST + planted) as run:
        assert [row["ring"] for row in run.rows("suspicious_users")] == [1] * 30


@pytest.mark.parametrize(
    "planted",
    [
        pytest.param(ring(FAKES[:2], range(1, 4)), id="a household"),
        pytest.param(ring(FAKES, range(1, 6), rating=3), id="no extreme ratings"),
        pytest.param(ring(FAKES, range(1, 3)), id="only two items"),
        pytest.param(ring(range(2000, 2201), range(1, 6)), id="well-known items"),
    ],
)
def test_what_is_no_ring(planted):
    assert above_half(risks(HONEST + planted)) == []


def test_quantities_are_no_opinions():
    quantities = [row | {"rating": 1, "rated_at": None} for row in HONEST] + profile(1999, {1001: 500})
    assert above_half(risks(quantities + ring(FAKES, range(1, 6), rating=1))) == []


def test_a_large_customer_is_no_fake():
    bought = [row | {"rating": 1} for row in HONEST] + ring(FAKES[:2], ITEMS, rating=1)
    assert above_half(risks(bought)) == []


def test_risk_follows_the_distance_from_fair_raters():
    found = risks(profile(1, {1: 5}) + profile(2, {1: 5}) + profile(3, {1: 3}) + profile(4, {2: 1}))
    # Users 1 and 2 are a quarter of the scale from the others' mean, and user 3 half of it.
    near, far = 0.75**4 + 0.001, 0.5**4 + 0.001
    points = {1: 0.5 * 0.5 * far / (near + far), 3: 0.5 * 0.5, 4: 0}
    assert {user: found[user] for user in points} == pytest.approx(
        {user: value / (1 + value) for user, value in points.items()}, abs=1e-5
    )


def test_copies_of_a_list_of_bestsellers_are_twins_if_they_share_a_little_known_item():
    crowd = [
        row
        for user in range(3000, 3300)
        for row in profile(user, {5000 + (user + n) % 14: 2 + n % 3 for n in range(7)})
    ]
    fans = ring(range(4000, 4004), range(5000, 5014))
    with judged(crowd + fans + ring(FAKES[:4], [*range(5000, 5014), 1])) as run:
        assert sorted(row["user_id"] for row in run.rows("twins")) == FAKES[:4]


def test_verdicts_override_the_signs():
    found = risks(HONEST + ring(FAKES, range(1, 6)), {7: True, FAKES[0]: False, "nobody": True})
    assert (found[7], found[FAKES[0]], len(found)) == (1, 0, 412)


def test_a_fake_verdict_spreads_to_similar_accounts():
    ratings = HONEST + ring(FAKES, range(1, 3))
    with judged(ratings, {FAKES[0]: True}) as run:
        found = {row["user_id"]: row["reason"] for row in run.rows("suspicious_users")}
    assert sorted(found) == FAKES
    assert "your verdict is that they are fake" in found[FAKES[0]]
    assert found[FAKES[1]].startswith("2 of their 2 ratings side with suspect accounts")


def test_genuine_verdicts_clear_a_club():
    assert above_half(risks(HONEST + ring(FAKES, range(1, 6)), dict.fromkeys(FAKES[:2], False))) == []


def test_verdicts_on_ordinary_looking_users_do_not_taint_the_shop():
    fakes = list(range(1, 400, 20))
    assert len(fakes) <= len(above_half(risks(HONEST, dict.fromkeys(fakes, True)))) <= len(fakes) + 400 / 50


@pytest.mark.parametrize(("name", "least_auc"), [("amazon-shilling", 0.9), ("bitcoin-otc", 0.75)])
def test_real_fake_reviewers(real_data, name, least_auc):
    labels = {
        row["user_id"]: row["is_fake"]
        for row in pq.read_table(real_data / name / "labels.parquet").to_pylist()
    }
    with build(real_data / name / "ratings.parquet") as model:
        found = dict(rows(model, "select user_id, risk from users"))
    fake, genuine = ([found[user] for user in labels if labels[user] == kind] for kind in (True, False))
    genuine.sort()
    assert sum(bisect_left(genuine, risk) for risk in fake) >= least_auc * len(fake) * len(genuine)
    caught, wronged = (sum(risk >= 0.5 for risk in group) for group in (fake, genuine))
    assert caught >= max(4 * wronged, len(fake) / 4)
