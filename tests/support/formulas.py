"""Each formula in plain Python, written for reading. The SQL is held against it."""

from functools import cache
from math import floor, sqrt
from types import MappingProxyType

EPSILON = 1e-9


def weighted_mean(terms):
    """The mean and total weight of (value, weight) terms; (None, 0) if there are none."""
    terms = list(terms)
    total = sum(weight for _, weight in terms)
    return (sum(value * weight for value, weight in terms) / total, total) if terms else (None, 0)


def whole(value):
    return floor(value + 0.500001)


def best(scores, count):
    """The highest scores, ties going to the lower id."""
    return dict(sorted(scores.items(), key=lambda entry: (-nine_digits(entry[1]), entry[0]))[:count])


def closest(scores, count):
    return {key: nine_digits(score) for key, score in best(scores, count).items()}


def nine_digits(value):
    return floor(value * 1e9 + 0.5001) / 1e9


class Reference:
    blend_weights = MappingProxyType(
        {
            "user_bias": -0.05,
            "item_bias": -0.05,
            "item_knn": 0.65,
            "user_residuals": 0.3,
            "fused_weighted": 0.2,
        }
    )

    def __init__(
        self,
        rows,
        *,
        trust="weight",
        min_trust=0,
        unvoted="keep",
        shrinkage=20,
        neighbors=40,
        similarity="pearson",
        network=(),
        hops=1,
    ):
        self.shrinkage, self.neighbors, self.similarity, self.hops = shrinkage, neighbors, similarity, hops
        self.stated = {(link["truster"], link["trustee"]): link["trust"] for link in network}
        self.users = sorted({row["user_id"] for row in rows})
        self.items = sorted({row["item_id"] for row in rows})
        self.low = min(row["rating"] for row in rows)
        self.high = max(row["rating"] for row in rows)
        self.r, self.w = {}, {}
        for row in rows:
            total = row.get("total_votes") or 0
            helpful = min(row.get("helpful_votes") or 0, total)
            if (helpful / total < min_trust) if total else unvoted == "drop":
                continue
            pair = row["user_id"], row["item_id"]
            self.r[pair] = row["rating"] * (helpful / total if total and trust == "scale" else 1)
            smoothed = (helpful + 4) / (total + 5)
            self.w[pair] = min(1, smoothed / 0.8) * min(1, smoothed / 0.3) ** 4 if trust == "weight" else 1
        self.rated = {u: [j for j in self.items if (u, j) in self.r] for u in self.users}
        self.raters = {j: [u for u in self.users if (u, j) in self.r] for j in self.items}
        self.m = {
            u: weighted_mean((self.r[u, j], self.w[u, j]) for j in self.rated[u])[0] for u in self.users
        }
        self.z = {(u, j): rating - self.m[u] for (u, j), rating in self.r.items()}
        self._fit_baseline()
        self.e = {pair: rating - self.base(*pair) for pair, rating in self.r.items()}
        self.variance = max(EPSILON, weighted_mean((e**2, self.w[pair]) for pair, e in self.e.items())[0])
        self.sim, self.trusted_by = cache(self._sim), cache(self._trusted_by)

    def _fit_baseline(self):
        r, w = self.r, self.w
        self.mu, _ = weighted_mean((r[pair], w[pair]) for pair in r)
        self.user_bias = dict.fromkeys(self.users, 0)
        for _ in range(3):
            self.item_bias = {
                j: weighted_mean(
                    [(0, 10), *((r[u, j] - self.mu - self.user_bias[u], w[u, j]) for u in raters)]
                )[0]
                for j, raters in self.raters.items()
            }
            self.user_bias = {
                u: weighted_mean(
                    [(0, 5), *((r[u, j] - self.mu - self.item_bias[j], w[u, j]) for j in rated)]
                )[0]
                for u, rated in self.rated.items()
            }

    def add_visitor(self, u, ratings):
        """Adds someone who is predicted for, but from whom nothing is learnt."""
        self.rated[u], self.m[u] = sorted(ratings), sum(ratings.values()) / len(ratings)
        self.user_bias[u] = sum(r - self.mu - self.item_bias[j] for j, r in ratings.items()) / (
            len(ratings) + 5
        )
        for j, r in ratings.items():
            self.r[u, j], self.w[u, j], self.z[u, j], self.e[u, j] = r, 1, r - self.m[u], r - self.base(u, j)
        self.users.append(u)

    def clip(self, value):
        return min(self.high, max(self.low, value))

    def base(self, u, j):
        return self.mu + self.user_bias.get(u, 0) + self.item_bias.get(j, 0)

    def common_raters(self, j, k):
        return [p for p in self.raters[j] if (p, k) in self.r]

    def common_items(self, u, p):
        return [k for k in self.rated[u] if (p, k) in self.r]

    def dev(self, j, k, say=lambda p: 1):
        """The deviation of j from k and its total weight, where user p counts `say(p)` times."""
        return weighted_mean(
            (self.r[p, j] - self.r[p, k], say(p) * self.w[p, j] * self.w[p, k])
            for p in self.common_raters(j, k)
            if say(p)
        )

    def correlation(self, u, p, value):
        def dot(a, b):
            return sum(
                self.w[u, k] * self.w[p, k] * value[a, k] * value[b, k] for k in self.common_items(u, p)
            )

        return dot(u, p) / sqrt(dot(u, u) * dot(p, p)) if min(dot(u, u), dot(p, p)) > EPSILON else None

    def _sim(self, u, p):
        return self.correlation(u, p, self.z if self.similarity == "pearson" else self.r)

    def direct_trust(self, u):
        """How much u trusts each user at one hop."""
        trust = {}
        for p in self.users:
            if p != u and (common := self.common_items(u, p)):
                misses = {
                    k: (self.clip(self.m[u] + self.z[p, k]) - self.r[u, k]) / (self.high - self.low)
                    for k in common
                }
                trust[p] = max(
                    0, 1 - weighted_mean((misses[k] ** 2, self.w[u, k] * self.w[p, k]) for k in common)[0]
                )
        return trust | {p: self.stated[u, p] for p in self.users if p != u and (u, p) in self.stated}

    def strong_links(self, u):
        def agrees(p):
            return (u, p) in self.stated if self.sim(u, p) is None else self.sim(u, p) > EPSILON

        return best(
            {p: trust for p, trust in self.direct_trust(u).items() if trust > EPSILON and agrees(p)}, 15
        )

    def _trusted_by(self, u):
        """Each user whom u trusts, with the trust and the hops."""
        frontier = self.strong_links(u)
        reached = {p: (trust, 1) for p, trust in frontier.items()}
        for hops in range(2, self.hops + 1):
            paths = {}
            for via, first in frontier.items():
                for p, second in self.strong_links(via).items():
                    if p != u and p not in reached:
                        paths[p] = max(paths.get(p, 0), first * second / 2)
            frontier = best(paths, 200)
            reached |= {p: (trust, hops) for p, trust in frontier.items()}
        return reached | {p: (trust, 1) for p, trust in self.direct_trust(u).items()}

    def positive_sim(self, u, p):
        sim = self.sim(u, p) if p != u else None
        return sim if sim is not None and sim > EPSILON else 0

    def _slope(self, u, j, *, weighted, say=lambda p: 1):
        deviations = {k: self.dev(j, k, say) for k in self.rated[u] if k != j}
        return weighted_mean(
            (dev + self.r[u, k], self.w[u, k] * (weight if weighted else 1))
            for k, (dev, weight) in deviations.items()
            if weight
        )

    # Each method gives its estimate and its support.

    def baseline(self, u, j):
        if not (self.rated[u] and self.raters[j]):
            return None, 0
        return self.base(u, j), sum(self.w[u, k] for k in self.rated[u]) + sum(
            self.w[p, j] for p in self.raters[j]
        )

    def slope_one(self, u, j):
        return self._slope(u, j, weighted=False)

    def weighted_slope_one(self, u, j):
        return self._slope(u, j, weighted=True)

    def bipolar_slope_one(self, u, j):
        def side(p, k):
            return (self.z[p, k] > EPSILON) - (self.z[p, k] < -EPSILON)

        terms = []
        for k in self.rated[u]:
            dev, weight = self.dev(j, k, lambda p, k=k: side(p, j) == side(p, k) == side(u, k) != 0)
            terms += [(dev + self.r[u, k], self.w[u, k] * weight)] if weight else []
        return weighted_mean(terms)

    def fused_slope_one(self, u, j):
        return self._slope(u, j, weighted=False, say=lambda p: self.positive_sim(u, p))

    def _nearest(self, u, j, affinity):
        raters = closest(
            {p: affinity(p) for p in self.raters[j] if p != u and affinity(p) > EPSILON}, self.neighbors
        )
        if not self.rated[u]:
            return None, 0
        return weighted_mean((self.m[u] + self.z[p, j], say * self.w[p, j]) for p, say in raters.items())

    def user_knn(self, u, j):
        return self._nearest(u, j, lambda p: self.positive_sim(u, p))

    def trust_knn(self, u, j):
        def affinity(p):
            sim, (trust, _) = self.sim(u, p), self.trusted_by(u).get(p, (0, 0))
            if sim is None:
                return trust if self.hops > 1 or (u, p) in self.stated else 0
            return 2 * sim * trust / (sim + trust) if sim > EPSILON else 0

        return self._nearest(u, j, affinity)

    def _residual_cosine(self, these, others):
        """The damped cosine of two {key: pair} profiles of weighted residuals."""

        def weighted(pair):
            return self.w[pair] * self.e[pair]

        def norm(profile):
            return sqrt(sum(weighted(pair) ** 2 for pair in profile.values()) + 20 * self.variance)

        covariance = sum(weighted(these[key]) * weighted(others[key]) for key in these if key in others)
        return covariance / norm(these) / norm(others) if covariance > EPSILON else 0

    def _shrunk(self, u, j, residuals):
        residuals = [(residual, weight) for residual, weight in residuals if weight]
        support = sum(weight for _, weight in residuals)
        return support and self.base(u, j) + weighted_mean([(0, self.shrinkage), *residuals])[0], support

    def item_knn(self, u, j):
        def column(k):
            return {p: (p, k) for p in self.raters[k]}

        cosines = {k: self._residual_cosine(column(j), column(k)) for k in self.rated[u] if k != j}
        nearest = closest(cosines, self.neighbors)
        return self._shrunk(
            u, j, ((self.e[u, k], 1500 * self.w[u, k] * cos**2) for k, cos in nearest.items())
        )

    def user_residuals(self, u, j):
        def row(p):
            return {k: (p, k) for k in self.rated[p]}

        cosines = {p: self._residual_cosine(row(u), row(p)) for p in self.raters[j] if p != u}
        return self._shrunk(u, j, ((self.e[p, j], 400 * self.w[p, j] * cos**2) for p, cos in cosines.items()))

    def learn_from(self, model):
        """Takes what a model has fitted."""
        self.blend_weights = {
            row["signal"]: row["weight"] for row in model.sql("from blend_weights").to_pylist()
        }
        self.user_factors, self.item_factors = (
            {row[f"{side}_id"]: row for row in model.sql(f"from {side}_factors").to_pylist()}
            for side in ("user", "item")
        )

    def factors(self, u, j):
        user, item = self.user_factors[u], self.item_factors[j]
        product = sum(p * q for p, q in zip(user["factors"], item["factors"], strict=True))
        return self.mu + user["bias"] + item["bias"] + product, self.baseline(u, j)[1]

    def signals(self, u, j):
        """What the blend mixes, and the support of its methods together."""
        values, total = {"user_bias": self.user_bias[u], "item_bias": self.item_bias[j]}, 0
        for method in self.blend_weights.keys() - values.keys():
            estimate, support = getattr(self, method)(u, j)
            values[method] = estimate - self.base(u, j) if support else 0
            total += support
        return values, total

    def blend(self, u, j):
        values, support = self.signals(u, j)
        mixed = sum(weight * values[name] for name, weight in self.blend_weights.items())
        return self.base(u, j) + mixed, support

    def fused_weighted(self, u, j):
        estimate, support = self._slope(u, j, weighted=True, say=lambda p: self.positive_sim(u, p))
        if not support:
            return None, 0
        share = support / (support + self.shrinkage)
        return share * estimate + (1 - share) * self.base(u, j), support

    def predict(self, method, u, j):
        """The prediction, the support, and whether it is the fallback."""
        estimate, support = getattr(self, method)(u, j)
        return self.clip(estimate if support else self.base(u, j)), support, not support
