"""Generates the sample shop. Every customer, product, rating and vote in it is made up."""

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


def generate(folder: Path) -> None:
    rng = random.Random(SEED)
    items = make_items(rng)
    with (folder / "items.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(items[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(items)
    pq.write_table(pa.Table.from_pylist(make_ratings(rng, items)), folder / "ratings.parquet")


if __name__ == "__main__":
    generate(Path(__file__).parent)
