"""Adds 3% simulated fake reviewers to real ratings, and measures what is caught and what is prevented."""

import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean, pstdev
from tempfile import TemporaryDirectory

import click
import pyarrow as pa
from harness import data_folder, print_table

import duckslope

SOURCES = {
    "ml-100k": "u.data",
    "filmtrust": "ratings.txt",
    "amazon-music": "ratings.parquet",
    "ml-1m": "ratings.parquet",
    "epinions": "ratings.parquet",
    "jester": "ratings.parquet",
}
ATTACKED = ("ml-100k", "filmtrust")
# The first three are the classic profiles. A mimic also copies real users' choice of items.
PROFILES = ("random", "average", "bandwagon", "mimic")
SHARE = 0.03
N_WATCHED = 300


class Site:
    """One data set without its times, so that only the profiles can give an attack away."""

    def __init__(self, name: str, folder: Path) -> None:
        self.path = folder / "model.duckdb"
        with duckslope.build(data_folder() / name / SOURCES[name], self.path) as model:
            self.rows = model.sql("select user_id, item_id, rating from ratings").to_pylist()
        self.by_item, self.by_user = defaultdict(list), defaultdict(set)
        for row in self.rows:
            self.by_item[row["item_id"]].append(row["rating"])
            self.by_user[row["user_id"]].add(row["item_id"])
        self.everything = [row["rating"] for row in self.rows]
        self.levels = sorted(set(self.everything))
        self.mean, self.spread = fmean(self.everything), pstdev(self.everything)

    def attack(self, profile: str, push: bool, rng: random.Random) -> tuple[int, list[dict]]:
        """A target that has room to move, and the fake ratings."""
        items = sorted(self.by_item)
        modest = [item for item in items if 10 <= len(self.by_item[item]) <= 50]
        target = rng.choice([item for item in modest if (fmean(self.by_item[item]) < self.mean) == push])
        bestsellers = sorted(items, key=lambda item: -len(self.by_item[item]))[:5]
        usual_size = len(self.rows) / len(self.by_user)
        fakes = []
        for number in range(round(SHARE * len(self.by_user))):
            size = round(usual_size * rng.uniform(0.5, 1.5))
            if profile == "mimic":
                fillers = sorted({row["item_id"] for row in rng.sample(self.rows, size)})
            else:
                fillers = rng.sample(items, size)
            by_item = profile in ("average", "mimic")
            given = {item: self._rate(rng, self.by_item[item] if by_item else None) for item in fillers}
            given |= dict.fromkeys(bestsellers if profile == "bandwagon" else [], self.levels[-1])
            given[target] = self.levels[-1 if push else 0]
            fakes += [
                {"user_id": -1 - number, "item_id": item, "rating": value} for item, value in given.items()
            ]
        return target, fakes

    def _rate(self, rng: random.Random, like: list[float] | None) -> float:
        drawn = rng.gauss(fmean(like), pstdev(like)) if like else rng.gauss(self.mean, self.spread)
        return min(self.levels, key=lambda level: abs(level - drawn))

    def observe(self, fakes: list[dict], target: int, **options: object) -> tuple[float, set[int]]:
        """The mean prediction for the target among users who have not rated it, and who is flagged."""
        watched = random.Random(0).sample(
            [u for u in self.by_user if target not in self.by_user[u]], N_WATCHED
        )
        with duckslope.build(pa.Table.from_pylist(fakes + self.rows), self.path, **options) as model:
            answers = model.predict_pairs(pa.table({"user_id": watched, "item_id": [target] * N_WATCHED}))
            return fmean(answers["prediction"].to_pylist()), set(model.audit()["user_id"].to_pylist())


def trial(site: Site, profile: str, push: bool, rng: random.Random) -> dict[str, float]:
    target, fakes = site.attack(profile, push, rng)
    fake_users = {row["user_id"] for row in fakes}
    before, _ = site.observe([], target)
    after, flagged = site.observe(fakes, target)
    excluded, _ = site.observe(fakes, target, exclude_suspicious=True)
    voted_down, _ = site.observe([row | {"helpful_votes": 1, "total_votes": 20} for row in fakes], target)
    return {
        "precision": len(flagged & fake_users) / max(1, len(flagged)),
        "recall": len(flagged & fake_users) / len(fake_users),
        "shift": abs(after - before),
        "excluded": abs(excluded - before),
        "voted down": abs(voted_down - before),
    }


@click.command(help=__doc__)
@click.option("--seed", default=100, show_default=True)
@click.option("--trials", default=3, show_default=True, help="Attacks of each kind, each on another item.")
def main(seed: int, trials: int) -> None:
    with TemporaryDirectory() as temporary:
        clean, attacks = [], []
        for name, file in SOURCES.items():
            with duckslope.build(data_folder() / name / file, Path(temporary, "model.duckdb")) as model:
                n_users, n_flagged = len(model.sql("from users")), len(model.audit())
            clean.append(
                {"clean data": name, "users": n_users, "flagged": n_flagged, "%": 100 * n_flagged / n_users}
            )
        print_table(clean, ".2f")
        for name in ATTACKED:
            site = Site(name, Path(temporary))
            for profile, goal in [(profile, goal) for profile in PROFILES for goal in ("push", "sink")]:
                rng = random.Random(f"{seed} {name} {profile} {goal}")
                results = [trial(site, profile, goal == "push", rng) for _ in range(trials)]
                means = {measure: fmean(result[measure] for result in results) for measure in results[0]}
                cuts = {
                    f"cut, {how}": f"{means['shift'] / max(0.001, means.pop(how)):.1f}x"
                    for how in ("excluded", "voted down")
                }
                attacks.append({"data": name, "profile": profile, "goal": goal, **means, **cuts})
        print_table(attacks, ".2f")


if __name__ == "__main__":
    main()
