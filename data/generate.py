"""Generates the sample shop. Every customer, product, order, rating and vote in it is made up."""

import csv
import random
from datetime import datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

SEED = 2019
PRODUCTS = {
    "Coffee": [
        "Burr Grinder",
        "Gooseneck Kettle",
        "French Press",
        "Espresso Cups",
        "Milk Frother",
        "Bean Tin",
    ],
    "Baking": ["Loaf Pan", "Rolling Pin", "Proofing Basket", "Pastry Brush", "Cooling Rack", "Flour Sieve"],
    "Hiking": ["Day Pack", "Trekking Poles", "Head Torch", "Rain Shell", "Water Filter", "Camp Stove"],
    "Garden": ["Pruning Shears", "Watering Can", "Seed Trays", "Hand Trowel", "Kneeling Pad", "Bird Feeder"],
    "Music": ["Guitar Strings", "Clip-on Tuner", "Tin Whistle", "Metronome", "Music Stand", "Ukulele"],
    "Drawing": ["Sketchbook", "Charcoal Set", "Brush Pens", "Desk Easel", "Pencil Roll", "Paint Tin"],
}
LINES = ["Everyday", "Compact", "Classic", "Pro"]
USED_UP = ["Water Filter", "Seed Trays", "Guitar Strings", "Sketchbook", "Charcoal Set", "Brush Pens"]
N_CUSTOMERS = 400
FAKE_REVIEWERS = range(901, 909)
OPENING_DAY = datetime(2024, 1, 1)


def make_items(rng: random.Random) -> list[dict[str, object]]:
    names = [
        (category, f"{line} {name}")
        for category, names in PRODUCTS.items()
        for name in names
        for line in LINES
    ]
    return [
        {
            "item_id": 1001 + index,
            "title": title,
            "category": category,
            "price": f"{rng.randint(4, 89)}.95",
            "in_stock": "true" if rng.random() < 0.9 else "false",
        }
        for index, (category, title) in enumerate(names)
    ]


def make_ratings(rng: random.Random, items: list[dict[str, object]]) -> list[dict[str, object]]:
    quality = [rng.gauss(0, 0.55) for _ in items]
    popularity = [rng.lognormvariate(merit, 0.6) for merit in quality]
    rows: list[dict[str, object]] = []

    def rate(user: int, index: int, stars: float, voters: int, helpful_share: float, day: float) -> None:
        rows.append(
            {
                "user_id": user,
                "item_id": items[index]["item_id"],
                "rating": float(min(5, max(1, round(stars)))),
                "helpful_votes": sum(rng.random() < helpful_share for _ in range(voters)),
                "total_votes": voters,
                "rated_at": OPENING_DAY + timedelta(minutes=int(day * 24 * 60)),
            }
        )

    for user in range(1, N_CUSTOMERS + 1):
        # A taste group: two hobbies, and a leaning toward the cheap or the serious lines.
        hobbies = rng.sample(list(PRODUCTS), 2)
        leaning, generosity = rng.choice([-1, 1]), rng.gauss(0, 0.35)
        appeal = [
            p * (8 if item["category"] in hobbies else 1) for p, item in zip(popularity, items, strict=True)
        ]
        for index in sorted(set(rng.choices(range(len(items)), appeal, k=4 + int(rng.expovariate(1 / 18))))):
            taste = (0.4 if items[index]["category"] in hobbies else -0.5) + leaning * 0.35 * (
                index % 4 - 1.5
            )
            stars = 3.5 + quality[index] + generosity + taste + rng.gauss(0, 0.5)
            voters = int(rng.expovariate(1 / 6)) if rng.random() < 0.5 else 0
            rate(user, index, stars, voters, 0.85, rng.uniform(0, 730))

    # The fake reviewers push the worst product in one night, behind a screen of random ratings.
    pushed = quality.index(min(quality))
    for user in FAKE_REVIEWERS:
        for index in sorted({pushed, *rng.sample(range(len(items)), 20)}):
            stars = 5 if index == pushed else rng.randint(1, 5)
            rate(user, index, stars, rng.randint(8, 25), 0.1, 500 + rng.uniform(0, 0.2))
    return rows


def make_orders(
    rng: random.Random, items: list[dict[str, object]], ratings: list[dict[str, object]]
) -> list[dict[str, object]]:
    """Customers buy much of what they go on to review. The fake reviewers buy nothing."""
    by_id = {item["item_id"]: item for item in items}
    lines: list[dict[str, object]] = []

    def order(user: object, first: dict[str, object], time: datetime) -> None:
        # Each product has a companion in the same line, such as the kettle for the grinder.
        companion = items[items.index(first) ^ len(LINES)]
        others = [companion] * (rng.random() < 0.5) + rng.sample(items, rng.choice([0, 0, 1]))
        order_id = f"A{len(lines):05}"
        for item in [first, *others]:
            line = {"order_id": order_id, "user_id": user, "item_id": item["item_id"]}
            lines.append(line | {"quantity": rng.choice([1, 1, 1, 2, 3]), "ordered_at": time})
        if user and rng.random() < 0.03:
            undone = {"order_id": f"R{order_id[1:]}", "ordered_at": time + timedelta(days=1)}
            lines.append(lines[-1] | undone | {"quantity": -lines[-1]["quantity"]})

    for rated in ratings:
        if rated["user_id"] in FAKE_REVIEWERS or rng.random() < 0.5:
            continue
        item, time = by_id[rated["item_id"]], rated["rated_at"] - timedelta(days=3)
        order(rated["user_id"], item, time)
        while rated["rating"] >= 4 and any(name in item["title"] for name in USED_UP):
            if (time := time + timedelta(days=rng.randint(60, 200))) > OPENING_DAY + timedelta(days=728):
                break
            order(rated["user_id"], item, time)
    # Guests buy for the garden in spring, and for baking before Christmas.
    for _ in range(600):
        time = OPENING_DAY + timedelta(minutes=rng.randrange(728 * 24 * 60))
        season = {3: "Garden", 4: "Garden", 5: "Garden", 11: "Baking", 12: "Baking"}.get(time.month)
        order(None, rng.choice([item for item in items if season in (None, item["category"])]), time)
    return sorted(lines, key=lambda line: line["ordered_at"])


def generate(folder: Path) -> None:
    rng = random.Random(SEED)
    items = make_items(rng)
    with (folder / "items.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(items[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(items)
    ratings = make_ratings(rng, items)
    pq.write_table(pa.Table.from_pylist(ratings), folder / "ratings.parquet")
    orders = pa.Table.from_pylist(make_orders(rng, items, ratings))
    pq.write_table(orders, folder / "orders.parquet", compression="zstd")


if __name__ == "__main__":
    generate(Path(__file__).parent)
