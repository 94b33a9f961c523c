"""Measures the risk and the flags on labelled sets, on unlabelled ones, and on simulated attacks."""

import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean, pstdev
from tempfile import TemporaryDirectory

import click
import duckdb
import pyarrow as pa
from harness import data_folder, print_table

import duckslope

LABELLED = ("amazon-shilling", "bitcoin-otc")
UNLABELLED = {
    "amazon-music": "ratings.parquet",
    "filmtrust": "ratings.txt",
    "ml-100k": "u.data",
    "ml-1m": "ratings.parquet",
    "epinions": "ratings.parquet",
    "jester": "ratings.parquet",
}
ATTACKED = ("amazon-music", "filmtrust", "ml-100k")
# The first three are the classic profiles. A mimic also copies real users' choice of items.
PROFILES = ("random", "average", "bandwagon", "mimic")
ATTACKS = [*((profile, goal) for profile in PROFILES for goal in ("push", "sink")), ("bestsellers", "push")]
SHARE = 0.03
N_WATCHED = 300
# The attack on lists: a few accounts tie an obscure item to the bestsellers.
N_ACCOUNTS, N_BESTSELLERS = 18, 14

Ratings = dict[object, float]


def detection(model: duckslope.Model, labels: Path, tested: str = "true") -> dict[str, object]:
    """On the `tested` users with odd ids. The constants were chosen on those with even ones."""
    with duckdb.connect() as connection:
        connection.register("users", model.sql("from users left join suspicious_users using (user_id)"))
        connection.read_parquet(str(labels)).create_view("labels")
        found = connection.sql(f"""
            with ranked as (
                select is_fake, score is not null as is_flagged,
                    rank() over (order by risk) + (count(*) over (partition by risk) - 1) / 2 as place
                from users join labels using (user_id)
                where user_id % 2 = 1 and {tested}
            )
            select count(*) as users, count(*) filter (is_fake) as fake,
                (avg(place) filter (is_fake) - (fake + 1) / 2) / (count(*) - fake) as auc,
                avg(is_fake::int) filter (is_flagged) as precision,
                avg(is_flagged::int) filter (is_fake) as recall,
                2 * precision * recall / (precision + recall) as f1
            from ranked
        """)
        return dict(zip(found.columns, found.fetchall()[0], strict=True))


class Site:
    """One data set without its times and votes, so that only the profiles can give an attack away."""

    def __init__(self, name: str, folder: Path) -> None:
        self.path = folder / "attacked.duckdb"
        with duckslope.build(data_folder() / name / UNLABELLED[name], folder / "clean.duckdb") as model:
            self.rows = model.sql(
                "select dense_rank() over (order by user_id) as user_id, item_id, rating "
                "from ratings order by all"
            ).to_pylist()
        self.clean = duckslope.build(pa.Table.from_pylist(self.rows), folder / "clean.duckdb")
        self.by_item, self.by_user = defaultdict(list), defaultdict(set)
        for row in self.rows:
            self.by_item[row["item_id"]].append(row["rating"])
            self.by_user[row["user_id"]].add(row["item_id"])
        self.items = sorted(self.by_item, key=lambda item: (-len(self.by_item[item]), item))
        everything = [row["rating"] for row in self.rows]
        self.levels = sorted(set(everything))
        self.mean, self.spread = fmean(everything), pstdev(everything)

    def attack(self, profile: str, push: bool, rng: random.Random) -> tuple[object, list[dict]]:
        """A target that has room to move, and the fake ratings."""
        if profile == "bestsellers":
            target = rng.choice(self.items[len(self.items) // 2 :])
            covers = [dict.fromkeys(self.items[:N_BESTSELLERS], self.levels[-1])] * N_ACCOUNTS
        else:
            modest = [item for item in self.items if 10 <= len(self.by_item[item]) <= 50]
            target = rng.choice([item for item in modest if (fmean(self.by_item[item]) < self.mean) == push])
            covers = [self._cover(profile, rng) for _ in range(round(SHARE * len(self.by_user)))]
        return target, [
            {"user_id": -1 - number, "item_id": item, "rating": rating}
            for number, cover in enumerate(covers)
            for item, rating in (cover | {target: self.levels[-1 if push else 0]}).items()
        ]

    def _cover(self, profile: str, rng: random.Random) -> Ratings:
        size = round(len(self.rows) / len(self.by_user) * rng.uniform(0.5, 1.5))
        if profile == "mimic":
            fillers = sorted({row["item_id"] for row in rng.sample(self.rows, size)})
        else:
            fillers = rng.sample(self.items, size)
        by_item = profile in ("average", "mimic")
        given = {item: self._rate(rng, self.by_item[item] if by_item else None) for item in fillers}
        return given | dict.fromkeys(self.items[:5] if profile == "bandwagon" else [], self.levels[-1])

    def _rate(self, rng: random.Random, like: list[float] | None) -> float:
        drawn = rng.gauss(fmean(like), pstdev(like)) if like else rng.gauss(self.mean, self.spread)
        return min(self.levels, key=lambda level: abs(level - drawn))

    def build(self, fakes: list[dict], **options: object) -> duckslope.Model:
        return duckslope.build(pa.Table.from_pylist(fakes + self.rows), self.path, **options)

    def prediction(self, model: duckslope.Model, target: object) -> float:
        """The mean prediction for the target among users who have not rated it."""
        unaware = [user for user, items in self.by_user.items() if target not in items]
        pairs = {"user_id": random.Random(0).sample(unaware, N_WATCHED), "item_id": [target] * N_WATCHED}
        return fmean(model.predict_pairs(pa.table(pairs))["prediction"].to_pylist())

    def exposure(self, model: duckslope.Model, target: object) -> float:
        """The percentage of real users who have the target in their top 10."""
        listed = model.sql("select item_id from recommendations where user_id > 0 and rank <= 10")
        return 100 * listed["item_id"].to_pylist().count(target) / len(self.by_user)


def trial(site: Site, profile: str, push: bool, rng: random.Random) -> dict[str, float]:
    target, fakes = site.attack(profile, push, rng)
    fake_users = {row["user_id"] for row in fakes}
    before = site.prediction(site.clean, target)
    with site.build(fakes) as model:
        flagged = set(model.audit()["user_id"].to_pylist())
        found = {
            "precision": len(flagged & fake_users) / max(1, len(flagged)),
            "recall": len(flagged & fake_users) / len(fake_users),
            "shift": abs(site.prediction(model, target) - before),
            "top 10s before": site.exposure(site.clean, target),
            "top 10s": site.exposure(model, target),
        }
    with site.build(fakes, exclude_suspicious=True) as model:
        found["shift, excluded"] = abs(site.prediction(model, target) - before)
    with site.build([row | {"helpful_votes": 1, "total_votes": 20} for row in fakes]) as model:
        found["shift, voted down"] = abs(site.prediction(model, target) - before)
    return found


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def real() -> None:
    """The sets as published."""
    labelled, unlabelled = [], []
    with TemporaryDirectory() as temporary:
        path = Path(temporary, "model.duckdb")
        for name in LABELLED:
            with duckslope.build(data_folder() / name / "ratings.parquet", path) as model:
                labelled.append({"data": name, **detection(model, data_folder() / name / "labels.parquet")})
        print_table(labelled)
        for name, file in UNLABELLED.items():
            with duckslope.build(data_folder() / name / file, path) as model:
                n_users, n_flagged = len(model.sql("from users")), len(model.audit())
            unlabelled.append(
                {"data": name, "users": n_users, "flagged": n_flagged, "%": 100 * n_flagged / n_users}
            )
        print_table(unlabelled, ".2f")


@main.command()
@click.option("--draws", default=3, show_default=True)
def verdicts(draws: int) -> None:
    """The same with verdicts on a random part of the labelled users, measured on the others."""
    rows = []
    with TemporaryDirectory() as temporary:
        for name, percent in zip(LABELLED, (5, 20), strict=True):
            folder, results = data_folder() / name, []
            for draw in range(draws):
                is_decided = f"md5_number_lower('{draw}:' || user_id) % 100 < {percent}"
                given = duckdb.sql(f"from '{folder}/labels.parquet' where {is_decided}").to_arrow_table()
                path = Path(temporary, "model.duckdb")
                with duckslope.build(folder / "ratings.parquet", path, verdicts=given) as model:
                    results.append(detection(model, folder / "labels.parquet", f"not {is_decided}"))
            means = {measure: fmean(result[measure] for result in results) for measure in results[0]}
            rows.append({"data": name, "% with verdicts": percent, **means})
    print_table(rows)


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(ATTACKED))
@click.option("--profile", "profiles", multiple=True, type=click.Choice([*PROFILES, "bestsellers"]))
@click.option("--seed", default=100, show_default=True)
@click.option("--trials", default=1, show_default=True, help="Attacks of each kind, each on another item.")
def simulated(names: tuple[str, ...], profiles: tuple[str, ...], seed: int, trials: int) -> None:
    """Fake accounts added to real ratings: what is caught, and how far predictions and lists move."""
    attacks = []
    for name in names or ATTACKED:
        with TemporaryDirectory() as temporary:
            site = Site(name, Path(temporary))
            with site.clean:
                for profile, goal in (attack for attack in ATTACKS if attack[0] in (profiles or attack)):
                    rng = random.Random(f"{seed} {name} {profile} {goal}")
                    results = [trial(site, profile, goal == "push", rng) for _ in range(trials)]
                    means = {measure: fmean(result[measure] for result in results) for measure in results[0]}
                    attacks.append({"data": name, "profile": profile, "goal": goal, **means})
    print_table(attacks, ".2f")


if __name__ == "__main__":
    main()
