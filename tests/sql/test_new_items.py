"""Items with little or no history, which go by what the catalogue says of them."""

import math
import random
from collections import Counter
from itertools import pairwise

import pyarrow as pa
import pytest
from helpers import ITEMS, ORDERS, SAMPLE, build, events, rows

import duckslope

# Two kinds of thing with three old items each, and then a new one of each kind.
TITLES = {
    "words": [
        "Crème pot",
        "CREME jug",
        "creme dish",
        "Oak rake",
        "oak hoe",
        "oak spade",
        "Creme bowl",
        "OAK fork",
    ],
    "no spaces": ["緑茶茶碗", "緑茶急須", "緑茶湯呑", "登山靴", "登山杖", "登山帽", "緑茶缶", "登山袋"],
    "cyrillic": [
        "Чай один",
        "чай два",
        "ЧАЙ три",
        "Лыжи пять",
        "лыжи шесть",
        "лыжи семь",
        "чай новый",
        "ЛЫЖИ новые",
    ],
}
TEA_FAN, SKI_FAN = 0, 10


def purchases(*more):
    lines = [
        (10 * kind + user, 3 * kind + item) for kind in (0, 1) for user in range(10) for item in range(3)
    ]
    return events(*lines, *more, columns=("user_id", "item_id"))


def catalog(**columns):
    return pa.table({"item_id": range(8), **columns})


def check_that_each_new_item_finds_its_kind(model):
    for user, own, kin in [(TEA_FAN, 6, {0, 1, 2}), (SKI_FAN, 7, {3, 4, 5})]:
        first = model.recommend(user, where="is_new").to_pylist()[0]
        assert (first["item_id"], first["is_fallback"], first["because_item_id"] in kin) == (own, False, True)
        assert set(model.similar(own, 3)["other_item_id"].to_pylist()) == kin
        assert model.similar(min(kin), where="is_new")["other_item_id"].to_pylist()[0] == own


@pytest.mark.parametrize("script", TITLES)
def test_a_new_item_goes_by_its_title(script):
    with build(None, events=purchases(), items=catalog(title=TITLES[script])) as model:
        check_that_each_new_item_finds_its_kind(model)


def test_a_new_item_goes_by_its_embedding():
    rng = random.Random(0)
    vectors = [[kind + rng.random() / 9, 1 - kind, rng.random() / 9] for kind in (0, 0, 0, 1, 1, 1, 0, 1)]
    items = catalog(vector=pa.array(vectors, pa.list_(pa.float32())))
    with build(None, events=purchases(), items=items) as model:
        check_that_each_new_item_finds_its_kind(model)
        assert "vector" not in model.recommend(TEA_FAN).column_names


def test_an_item_moves_over_to_its_own_history():
    """It looks like tea, but skiers buy it."""
    pulls = []
    for n_buyers in (0, 2, 5):
        bought = purchases(*((SKI_FAN + 1 + n, 6) for n in range(n_buyers)))
        with build(None, events=bought, items=catalog(title=TITLES["words"]), force=True) as model:
            assert rows(model, "select is_new from items where item_id = 6") == [(n_buyers < 5,)]
            pulls.append(
                [sum(model.why(user, 6)["contribution"].to_pylist()[:-1]) for user in (TEA_FAN, SKI_FAN)]
            )
    tea, ski = zip(*pulls, strict=True)
    assert tea[0] > tea[1] > tea[2] == 0
    assert 0 == ski[0] < ski[1] < ski[2]


def test_likeness_follows_its_formula():
    rng, vocabulary = random.Random(1), [f"w{number}" for number in range(6)]
    titles = [rng.sample(vocabulary, rng.randint(2, 4)) for _ in range(8)]
    terms = [{*words, *map(" ".join, pairwise(words)), " ".join(words)} for words in titles]
    counts = Counter(term for own in terms for term in own)
    rarities = [{term: math.log(9 / counts[term]) for term in own if counts[term] > 1} for own in terms]
    vectors = [{term: math.sqrt(r / (sum(own.values()) + 1)) for term, r in own.items()} for own in rarities]
    expected = {
        (new, other): likeness
        for new in (6, 7)
        for other in set(range(8)) - {new}
        if (likeness := sum(weight * vectors[other].get(term, 0) for term, weight in vectors[new].items()))
    }
    with build(None, events=purchases(), items=catalog(title=list(map(" ".join, titles)))) as model:
        found = rows(model, "select item_key, other_item_key, likeness from internal.lookalikes")
    assert {(new, other): likeness for new, other, likeness in found} == pytest.approx(expected, abs=5e-4)


def test_the_measure_of_new_items_is_that_of_a_model_built_without_their_history():
    board = duckslope.evaluate(events=ORDERS, items=ITEMS, split="new-items", top=3).to_pylist()
    assert [row["ranker"] for row in board] == ["default", "chance"]
    hidden = "('0x' || left(md5('0:' || item_id), 7))::bigint % 10 = 0"
    with build(
        None, events_query=f"from '{ORDERS}' where not {hidden}", items=ITEMS, available=hidden
    ) as model:
        wanted = f"from '{ORDERS}' semi join users using (user_id) where {hidden} and quantity > 0"
        bought = rows(model, f"select user_id, list(distinct item_id) {wanted} group by 1")
        listed = dict(
            rows(model, "select user_id, list(item_id order by rank)[:3] from recommendations group by 1")
        )
    gains = [1 / math.log2(rank + 2) for rank in range(3)]
    each = [
        sum(gain for gain, item in zip(gains, listed[user], strict=True) if item in items)
        / sum(gains[: len(items)])
        for user, items in bought
    ]
    assert (board[0]["n_users"], board[0]["ndcg"]) == (len(each), pytest.approx(sum(each) / len(each)))


def test_evaluate_reports_on_new_items_if_it_has_a_catalogue(run):
    advice = " ".join(run("evaluate", SAMPLE, "--items", ITEMS, "--top", 5).stderr.split())
    assert "items taken as new" in advice
    assert "for a random order. Better by" in advice
    assert "Give one with --items" in run("evaluate", SAMPLE, "--split", "new-items", status=2).stderr
