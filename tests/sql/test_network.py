"""Stated and indirect trust, in worked examples."""

import pytest
from helpers import build, rows, table, write

import duckslope

# Only b has rated z. a agrees with m, m agrees with b, and a shares nothing with b.
CHAIN = table(
    *[("a", "v", 1), ("a", "w", 5), ("m", "v", 1), ("m", "w", 5), ("m", "x", 1), ("m", "y", 5)],
    *[("b", "x", 1), ("b", "y", 4), ("b", "z", 4)],
)


def test_trust_reaches_a_stranger_only_with_a_second_hop():
    with build(CHAIN, method="trust_knn") as model:
        assert model.predict_row("a", "z")["is_fallback"][0].as_py()
    with build(CHAIN, method="trust_knn", hops=2) as model:
        trust = rows(
            model, "select other_user_id, trust, hops from user_trust where user_id = 'a' order by hops"
        )
        assert trust == [("m", 1, 1), ("b", pytest.approx((1 - (1 / 4) ** 2 / 2) / 2), 2)]
        assert model.predict("a", "z") == 4


@pytest.mark.parametrize(
    "text", ["a b 1\na m 0\nnobody a 1\n", "Trustee,Truster,Trust\nb,a,\nm,a,1\nm,a,0\n"]
)
def test_stated_trust_reaches_strangers_and_overrides_inferred_trust(text):
    with build(CHAIN, method="trust_knn", network=write(text, "trust.txt"), user_column="user_id") as model:
        assert rows(
            model, "select other_user_id, trust from user_trust where user_id = 'a' order by all"
        ) == [("b", 1), ("m", 0)]
        assert model.predict("a", "z") == 4
        assert rows(model, "select value from model_info where key = 'network'") == [("trust.txt",)]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("a,b,7\n", "line 1: the trust 7 is outside the scale of 0 to 1"),
        ("truster,trustee\n", "no links"),
        ("truster,trustee\na,\n", "the trustee is empty"),
    ],
)
def test_bad_networks(text, mentions):
    with pytest.raises(duckslope.DuckslopeError, match=mentions):
        build(CHAIN, network=write(text))


def test_propagation_is_bounded():
    links = table(
        *[(u, (u * 31 + n * n * 17) % 900) for u in range(900) for n in range(1, 30)],
        columns=("truster", "trustee"),
    )
    with build(table(*[(user, user, 3) for user in range(900)]), network=links, hops=4) as model:
        most = rows(
            model,
            "select count(*) from internal.indirect_links group by user_id, hops order by 1 desc limit 1",
        )
        assert most == [(200,)]


def test_trust_passes_through_a_user_with_no_trusted_ratings():
    ratings = table(("a", "x", 4, 0, 0), ("b", "y", 4, 0, 0), ("z", "w", 4, 0, 9))
    links = table(("a", "z"), ("z", "b"), columns=("truster", "trustee"))
    with build(ratings, network=links, hops=2, min_trust=0.5) as model:
        assert rows(model, "select user_id, other_user_id, trust from user_trust where hops = 2") == [
            ("a", "b", 0.5)
        ]
