"""What fake accounts can do to other people's lists, whether they are flagged or not."""

from datetime import datetime, timedelta

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from formulas import Reference
from helpers import ORDERS, build, events, random_ratings, rows, table
from list_formulas import Ranking

FAKES = range(9001, 9009)
# Far past the honest events, so that it would move "now".
LATER = datetime(2040, 1, 1)


def verdicts(users, is_fake):
    return table(*((user, is_fake) for user in users), columns=("user_id", "is_fake"))


def test_flagged_users_change_nothing_for_anyone_else_and_get_lists():
    honest = pq.read_table(ORDERS).to_pylist()[:4000]
    users, items = (sorted({row[name] for row in honest} - {None}) for name in ("user_id", "item_id"))
    rated = [(users[0], items[0], 5), (users[1], items[1], 1)]
    pushed = [
        dict(honest[0], user_id=user, item_id=item, quantity=1, order_id=f"fake {day}", ordered_at=day)
        for user in FAKES
        for item in (items[2], items[-1])
        for day in (LATER, LATER + timedelta(days=1))
    ]
    queries = [
        *(f"from {name} where user_id < {FAKES[0]}" for name in ("recommendations", "buy_again")),
        *(f"from {name}" for name in ("similar_items", "popular_items", "trending_items", "bought_together")),
    ]

    def lists(is_fake=None):
        reviews = [(user, items[-1], 5) for user in FAKES] * (is_fake is not None)
        options = {"events": pa.Table.from_pylist(honest + pushed * (is_fake is not None))}
        options["verdicts"] = verdicts(FAKES, bool(is_fake))
        with build(table(*rated, *reviews), force=True, **options) as model:
            own = rows(model, f"from recommendations where user_id = {FAKES[0]} and not is_fallback")
            return [rows(model, f"{query} order by all") for query in queries], own

    clean, _ = lists()
    flagged, own = lists(is_fake=True)
    assert flagged == clean
    assert own
    believed, _ = lists(is_fake=False)
    assert all(before != after for before, after in zip(clean, believed, strict=True))


def test_the_lists_of_flagged_users_follow_the_formulas():
    ratings = random_ratings(0, n_users=20, n_items=14, density=0.3)
    reference = Reference(ratings)
    fakes = reference.users[1:4]
    with build(pa.Table.from_pylist(ratings), verdicts=verdicts(fakes, True)) as model:
        flagged = model.audit()["user_id"].to_pylist()
        ranking = Ranking(reference, ratings, flagged=flagged)
        assert set(fakes) <= set(flagged)
        assert rows(model, "select user_id, item_id, score from recommendation_scores order by all") == [
            (u, j, pytest.approx(score, abs=1e-5))
            for u in reference.users
            for j, (score, _) in ranking.scores(u).items()
        ]


def test_a_few_accounts_cannot_tie_an_item_to_a_bestseller():
    """Each companion shares fewer buyers with it than the pushed item does, but has others too."""
    fans = [(f"fan {n}", "bestseller", 1) for n in range(300)]
    companions = [(f"fan {5 * k + n}", f"companion {k}", 1) for k in range(3) for n in range(5)]
    others = [(f"other {k} {n}", f"companion {k}", 1) for k in range(3) for n in range(60)]
    attack = [(f"fake {n}", item, 1) for n in range(8) for item in ("bestseller", "pushed")]
    with build(None, events=events(*fans, *companions, *others, *attack)) as model:
        assert model.recommend("fan 299")["item_id"].to_pylist()[3:] == ["pushed"]


def test_a_large_customer_is_no_fake():
    honest = pq.read_table(ORDERS, columns=["user_id", "item_id", "quantity"]).to_pylist()
    items = sorted({row["item_id"] for row in honest})
    large = [{"user_id": user, "item_id": item, "quantity": 500} for user in FAKES[:3] for item in items]
    reviews = table((1, items[0], 5), (FAKES[0], items[0], 4), (2, items[1], 1))
    for ratings in (None, reviews):
        with build(ratings, events=pa.Table.from_pylist(honest + large), force=True) as model:
            assert rows(model, "select count(*) from users where risk >= 0.5") == [(0,)]
