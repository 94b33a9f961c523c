"""Holds a model's statistics and predictions against the plain formulas."""

import itertools
import random
from statistics import fmean

import pytest
from helpers import rows, table

from duckslope.graph.templates import methods


def close(value):
    return value if value is None else pytest.approx(value, rel=1e-7, abs=1e-9)


def random_links(ratings, seed):
    rng = random.Random(seed)
    pairs = rng.sample(list(itertools.product(sorted({row["user_id"] for row in ratings}), repeat=2)), 30)
    return [{"truster": u, "trustee": p, "trust": rng.choice([0.0, 0.3, 1.0])} for u, p in pairs]


def check_predictions(model, reference, rated):
    every_pair = list(itertools.product(reference.users, reference.items))
    for method in methods("fused_weighted"):
        view = model.sql(f"from predictions_{method} order by user_id, item_id").to_pylist()
        batch = model.predict_pairs(table(*every_pair), method).to_pylist()
        assert [(row["user_id"], row["item_id"]) for row in view] == every_pair
        for pair, in_view, in_batch in zip(every_pair, view, batch, strict=True):
            assert in_batch == {column: pytest.approx(value) for column, value in in_view.items()}, method
            assert in_view["is_rated"] == (pair in rated)
            assert reference.low <= in_view["prediction"] <= reference.high
            if pair not in rated:
                prediction, support, is_fallback = reference.predict(method, *pair)
                found = in_view["prediction"], in_view["support"], in_view["is_fallback"]
                assert found == (close(prediction), close(support), is_fallback), (method, pair)


def check_statistics(model, reference):
    assert rows(
        model, "select item_id, other_item_id, deviation, n_users from item_deviations order by all"
    ) == [
        (j, k, close(reference.dev(j, k)[0]), len(raters))
        for j, k in itertools.permutations(reference.items, 2)
        if (raters := reference.common_raters(j, k))
    ]
    assert rows(
        model, "select user_id, other_user_id, pearson, cosine, n_items from user_similarities order by all"
    ) == [
        (
            u,
            p,
            close(reference.correlation(u, p, reference.z)),
            close(reference.correlation(u, p, reference.r)),
            len(items),
        )
        for u, p in itertools.permutations(reference.users, 2)
        if (items := reference.common_items(u, p))
    ]
    assert rows(model, "select user_id, other_user_id, trust, hops from user_trust order by all") == [
        (u, p, close(trust), hops)
        for u in reference.users
        for p, (trust, hops) in sorted(reference.trusted_by(u).items())
    ]
    given = [reference.direct_trust(u) for u in reference.users]
    received = {p: [trust[p] for trust in given if p in trust] for p in reference.users}
    assert rows(model, "select user_id, reputation from users order by all") == [
        (p, close(fmean(trusts)) if trusts else None) for p, trusts in received.items()
    ]
