"""Each sign of fraud, planted among the sample's honest customers."""

import json
import random
from collections import Counter
from datetime import datetime, timedelta

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import SAMPLE, build, rows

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
