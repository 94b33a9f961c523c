"""What a catalogue does to the lists: what may be shown, how many of a kind, and the reasons."""

import csv
import random
from collections import Counter, defaultdict
from pathlib import Path

import pyarrow as pa
import pytest
from helpers import rows

import duckslope

LIMIT = 2
# Each relation that offers items, with the column of the item and that of the list's owner.
LISTS = {
    "recommendations": ("item_id", "user_id"),
    "buy_again": ("item_id", "user_id"),
    "similar_items": ("other_item_id", "item_id"),
    "bought_together": ("other_item_id", "item_id"),
    "popular_items": ("item_id", "0"),
    "trending_items": ("item_id", "0"),
}


class Shop:
    """Items 0 to 4 have left the catalogue, and those from 90 on have no history."""

    def __init__(self, seed, path):
        rng, self.name = random.Random(seed), (lambda n: n) if seed % 2 else (lambda n: f"sku'{n:03}")
        words = ["red", "blue", "mug", "lamp", "rug", "tin", "small", "oak"]
        self.items = {
            self.name(number): {
                "item_id": self.name(number),
                "title": " ".join(rng.sample(words, 3)),
                "brand": rng.choice([*(f"brand {n}" for n in range(30)), None]),
                "stock": rng.choice([0, 3, 9, 9, 9, None]),
            }
            for number in range(5, 100)
        }
        self.available = {item for item, row in self.items.items() if row["stock"]}
        self.ratings, events = {}, []
        for user in range(60):
            for number in rng.sample(range(90), rng.randint(1, 12)):
                self.ratings[user, self.name(number)] = rng.randint(1, 5)
            for basket in range(rng.randint(0, 4)):
                first = 3 * rng.randrange(8)
                events += [
                    {"user": user, "item": self.name(n), "order_id": basket, "date": f"2026-0{basket + 1}-01"}
                    for n in range(first, first + 3)
                ]
        ratings = [{"user": u, "item": i, "rating": stars} for (u, i), stars in self.ratings.items()]
        self.model = duckslope.build(
            pa.Table.from_pylist(ratings),
            path,
            events=pa.Table.from_pylist(events),
            items=pa.Table.from_pylist(list(self.items.values())),
            available="stock > 0",
            max_per=("brand", LIMIT),
        )

    def within_limit(self, ordered, limit=LIMIT):
        seen = Counter()
        for item in ordered:
            seen[brand := self.items[item]["brand"]] += 1
            if brand is None or seen[brand] <= limit:
                yield item


@pytest.fixture(scope="module", params=[0, 1])
def shop(request, tmp_path_factory):
    shop = Shop(request.param, tmp_path_factory.mktemp("catalog") / "shop.duckdb")
    with shop.model:
        yield shop


def grouped(found):
    lists = defaultdict(list)
    for owner, item in found:
        lists[owner].append(item)
    return lists


@pytest.mark.parametrize("name", LISTS)
def test_stored_lists_offer_only_what_is_available_and_keep_the_limit(shop, name):
    item, owner = LISTS[name]
    lists = grouped(rows(shop.model, f"select {owner}, {item} from {name} order by 1, rank"))
    assert lists
    for listed in lists.values():
        assert set(listed) <= shop.available
        assert list(shop.within_limit(listed)) == listed


def test_nor_does_anything_else_offer_what_is_not_available(shop):
    model, gone, here = shop.model, shop.name(0), shop.name(6)
    model.sql("set variable visitor = map([?], [5])", [str(gone)])
    offers = [
        *(model.sql(f"from {name}") for name in ("recommendation_scores", "recommendation_reasons")),
        model.sql("from visitor_scores"),
        model.recommend("nobody", 99),
        model.recommend({gone: 5, here: 4}, 99),
        model.recommend(basket=[here], n=99),
        model.recommend(1, 99, where="stock is distinct from 3"),
    ]
    assert all(set() < set(offer["item_id"].to_pylist()) <= shop.available for offer in offers)
    alike = model.similar(gone, 50, where="true")["other_item_id"].to_pylist()
    assert set() < set(alike) <= shop.available
    for personal in (False, True):
        for path in model.export(f"lists {personal}", "csv", personal=personal):
            with Path(path).open(encoding="utf-8") as file:
                exported = {row[LISTS[path.stem][0]] for row in csv.DictReader(file)}
            assert exported <= set(map(str, shop.available))
            assert exported or not personal


def test_lists_are_filled_up_again(shop):
    ranked = grouped(
        rows(shop.model, "select user_id, item_id from recommendation_scores order by 1, score desc, item_id")
    )
    stored = grouped(rows(shop.model, "select user_id, item_id from recommendations order by 1, rank"))
    assert stored == {user: list(shop.within_limit(items))[:50] for user, items in ranked.items()}
    for user in (0, 1):
        strict = shop.model.recommend(user, 20, max_per=("Brand", 1))["item_id"].to_pylist()
        assert strict == list(shop.within_limit(ranked[user], 1))[:20]
        lifted = shop.model.recommend(user, 99, max_per={"brand": 0})["item_id"].to_pylist()
        assert lifted == ranked[user]


def test_every_item_of_the_catalogue_is_known_and_a_new_one_gets_a_shelf(shop):
    found = {
        item: rest for item, *rest in rows(shop.model, "select item_id, is_new, is_available from items")
    }
    assert {item for item, (_, is_available) in found.items() if is_available} == shop.available
    assert all(found[shop.name(number)][0] for number in range(90, 100))
    shelf = shop.model.recommend(1, where="is_new and n_ratings = 0")
    assert set(shelf["item_id"].to_pylist()) & set(map(shop.name, range(90, 100)))
    assert not all(shelf["is_fallback"].to_pylist())


def test_reasons_add_up_to_the_scores(shop):
    scores = rows(shop.model, "select user_id, item_id, score from recommendation_scores order by 1, 2")
    sums = "select user_id, item_id, sum(contribution) from recommendation_reasons group by all order by 1, 2"
    assert rows(shop.model, sums) == [(u, i, pytest.approx(score, abs=1e-9)) for u, i, score in scores]
    user, item, score = max(scores, key=lambda row: row[2])
    assert sum(shop.model.why(user, item)["contribution"].to_pylist()) == pytest.approx(score)


def test_a_reason_says_what_the_user_did(shop):
    reasons = rows(
        shop.model,
        "select distinct user_id, because_item_id, reason, rating, n_purchases from recommendation_reasons",
    )
    assert {reason for _, _, reason, *_ in reasons} == {"liked", "rated", "bought", "popularity", "trend"}
    for user, item, reason, rating, n_purchases in reasons:
        assert rating == shop.ratings.get((user, item))
        expected = {5: "liked", 4: "liked", 3: "rated"}.get(rating, "bought" if n_purchases else None)
        assert reason == expected or (item is None and expected is None)
    cited = rows(shop.model, "select distinct user_id, because_item_id from recommendations")
    assert all(shop.ratings.get(pair, 5) >= 4 for pair in cited)
