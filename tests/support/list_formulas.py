"""The ranking score in plain Python."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from hashlib import md5
from math import log, sqrt
from statistics import fmean
from typing import NamedTuple

from formulas import best, whole

PENALTY = 1e6


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def flagged(model):
    return set(model.sql("from users where risk >= 0.5")["user_id"].to_pylist())


def draw(side, id):
    return int(md5(f"{side}:{id}".encode()).hexdigest()[:7], 16)


def conjugate_gradients(matrix, target):
    """Two steps, with the diagonal as the preconditioner. The second has a stride of 1."""

    def scaled(vector):
        return [x / matrix[i][i] for i, x in enumerate(vector)]

    if not target:
        return []
    direction = scaled(target)
    product = [dot(row, direction) for row in matrix]
    stride = dot(target, direction) / dot(direction, product)
    remainder = [t - stride * p for t, p in zip(target, product, strict=True)]
    share = dot(remainder, scaled(remainder)) / dot(target, direction)
    second_direction = [r + share * d for r, d in zip(scaled(remainder), direction, strict=True)]
    return [stride * first + second for first, second in zip(direction, second_direction, strict=True)]


class Liking(NamedTuple):
    value: float
    first_at: datetime | None = None
    last_at: datetime | None = None


def saturated(strength):
    return strength / (strength + 0.5)


def on_ramp(model, rating):
    low = min(model.low, 1)
    return max(0, min(1, ((rating - low) / (model.high - low) - 0.25) / 0.75))


def event_likings(events, weights):
    """The liking of each pair, and the likings that guests' lines count as. Purchases have the weight 1."""
    by_pair, guests = defaultdict(list), []
    for row in events:
        line = weights[row["event"]], row["quantity"], row["occurred_at"]
        if row["user_id"] is not None:
            by_pair[row["user_id"], row["item_id"]].append(line)
        elif row["quantity"] > 0:
            guests.append((row["item_id"], Liking(saturated(line[0] * sqrt(line[1])), line[2])))
    likings = {}
    for pair, lines in by_pair.items():
        times = [time for _, quantity, time in lines if quantity > 0 and time]
        returns = [(-quantity, time) for _, quantity, time in lines if quantity < 0]
        if times and all(time < min(times) for _, time in returns):
            returns = []
        bought = sum(quantity for weight, quantity, _ in lines if weight == 1 and quantity > 0)
        kept = max(0, 1 - sum(n for n, _ in returns) / (bought or 1e-9))
        strength = sum(weight * sqrt(quantity) for weight, quantity, _ in lines if quantity > 0)
        likings[pair] = Liking(saturated(strength * kept), min(times, default=None), max(times, default=None))
    return likings, guests


class Clock:
    """For times that are whole minutes."""

    def __init__(self, times):
        times = sorted(filter(None, times), reverse=True)
        self.now = times[0] if times else None
        if times:
            self.half_life = max(timedelta(minutes=1), self.now - times[len(times) // 2])
            self.held_out_from = times[-(-len(times) // 10) - 1]

    def faded(self, time, half_lives=1, now=None):
        return min(1, 0.5 ** (((now or self.now) - time) / self.half_life / half_lives))

    def newcomers(self, arrivals, half_lives, now=None):
        sums = Counter()
        for item, liking in arrivals:
            sums[item] += liking.value * self.faded(liking.first_at, half_lives, now)
        return sums

    def ratios(self, arrivals, now=None):
        recent, usual = (self.newcomers(arrivals, half_lives, now) for half_lives in (1 / 12, 1))
        return {j: (recent[j] + 1) / (usual[j] * recent.total() / usual.total() + 1) for j in usual}

    def strength(self, arrivals):
        earlier = [(j, liking) for j, liking in arrivals if liking.first_at < self.held_out_from]
        ratios, usual = (
            self.ratios(earlier, self.held_out_from),
            self.newcomers(earlier, 1, self.held_out_from),
        )
        later = [(j, x.value) for j, x in arrivals if x.first_at >= self.held_out_from and j in ratios]

        def log_likelihood(power):
            forecast = {j: (usual[j] + 0.5) * ratio**power for j, ratio in ratios.items()}
            return round(sum(value * log(forecast[j] / sum(forecast.values())) for j, value in later), 4)

        return max([0, 0.25, 0.5, 0.75, 1], key=log_likelihood)


class Ranking:
    """`model` is the Reference of the `ratings`, if there are any."""

    def __init__(self, model, ratings, max_history=200, events=(), weights=None, flagged=()):
        rows = [*ratings, *events]
        self.seen = {(row["user_id"], row["item_id"]) for row in rows if row["user_id"] is not None}
        self.users, self.items = sorted({u for u, _ in self.seen}), sorted({row["item_id"] for row in rows})
        likings, guests = event_likings(events, weights)
        rated_at = {(row["user_id"], row["item_id"]): row.get("rated_at") for row in ratings}
        for pair, rating in model.r.items() if model else ():
            event = likings.get(pair, Liking(0))
            times = [*filter(None, [rated_at[pair], *event[1:]])] or [None]
            value = max(model.w[pair], event.value) * on_ramp(model, rating)
            likings[pair] = Liking(value, min(times), max(times))
        self.lukewarm = (
            {pair for pair, rating in model.r.items() if on_ramp(model, rating) < 0.5} if model else ()
        )
        likings = {pair: liking for pair, liking in likings.items() if liking.value > 0}

        teaching = [(j, x) for (u, j), x in likings.items() if u not in flagged]
        clock = Clock(
            row.get("rated_at") or row.get("occurred_at") for row in rows if row["user_id"] not in flagged
        )
        time_weight = 1 if events else 0.3
        arrivals = [(j, x) for j, x in [*teaching, *guests] if x.first_at]
        self.strength = time_weight * clock.strength(arrivals) if clock.now else 0
        self.recent, ratios = clock.newcomers(arrivals, 1 / 12), clock.ratios(arrivals)
        self.boost = {j: round(min(4, ratios.get(j, 1) ** self.strength), 6) for j in self.items}
        totals = {j: sum(x.value for k, x in teaching if k == j) * self.boost[j] for j in self.items}
        self.popularity = {j: total / max(totals.values()) for j, total in totals.items()}
        self.filler = (
            {j: self.recent[j] / max(self.recent.values()) for j in self.items}
            if arrivals
            else self.popularity
        )

        def recency(time):
            return 1 - 0.8 * time_weight * (1 - (clock.faded(time) if time else 0.5)) if clock.now else 1

        counts = Counter(user for user, _ in self.seen)
        usual_count = fmean(count for u, count in counts.items() if u not in flagged)
        n_teaching = max(80, max_history * 2 // 5, int(5000 / sqrt(len(set(self.users) - set(flagged)) + 1)))
        self.history, self.preference = {u: {} for u in self.users}, {j: {} for j in self.items}
        for u in self.users:
            faded = {j: x.value * recency(x.last_at) for (p, j), x in likings.items() if p == u}
            order = sorted(
                (-whole(1000 * x), draw("user", u) * draw("item", j) % 268435399, j) for j, x in faded.items()
            )
            for place, (*_, j) in enumerate(order[:max_history]):
                if preference := whole(100 * faded[j] * (usual_count / counts[u]) ** 0.25):
                    self.history[u][j] = max(1, whole(1000 * faded[j])) / 1000
                    if u not in flagged and place < n_teaching:
                        self.preference[j][u] = preference
        shares = {k: self._shares_from(k) for k in self.items}
        self.limit = {j: self._limit(j, shares) for j in self.items}
        self.weights = {
            k: {j: int(1e6 * x * self.limit[j] * self.boost[j] + 0.5) / 1e6 for j, x in shares[k].items()}
            for k in self.items
        }

    def shared(self, j, k):
        return sum(x * self.preference[k].get(u, 0) for u, x in self.preference[j].items())

    def cosine(self, j, k):
        return self.shared(j, k) / sqrt((self.shared(j, j) + 1e5) * (self.shared(k, k) + 1e5))

    def neighbors(self, k):
        closeness = {
            j: self.shared(j, k) * self.boost[j] ** 0.25 / (self.shared(j, j) + 3e5) ** 0.7
            for j in self.items
            if j != k and self.shared(j, k)
        }
        return list(best(closeness, 50))

    def similar(self, k):
        return best({j: self.cosine(j, k) for j in self.neighbors(k)}, 50)

    def _shares_from(self, k):
        near = self.neighbors(k)[: 4 * len(self.preference[k])]
        matrix = [[self.shared(a, b) + PENALTY * (a == b) for b in near] for a in near]
        solution = conjugate_gradients(matrix, [self.shared(j, k) for j in near])
        turned = {
            j: min(1, x * (self.shared(j, j) + PENALTY) / (self.shared(k, k) + PENALTY))
            for j, x in zip(near, solution, strict=True)
            if x > 0
        }
        return {j: x / (sum(turned.values()) + 0.2) for j, x in turned.items()}

    def _limit(self, j, shares):
        """What the shares that point to an item are multiplied by. Sizes are in top ratings."""
        reach = sum(shares[k].get(j, 0) * self.shared(k, k) / 1e4 for k in self.items)
        most = 2 + (self.shared(j, j) / 1e4) ** 2 / 25
        return most / max(most, reach)

    def scores(self, u):
        """Each unseen item's score and the item that it is because of."""
        found = {}
        for j in self.items:
            parts = {k: liking * self.weights[k].get(j, 0) for k, liking in self.history[u].items()}
            if any(parts.values()):
                liked = {k: part for k, part in parts.items() if part and (u, k) not in self.lukewarm}
                found[j] = sum(parts.values()) + 0.02 * self.popularity[j], next(iter(best(liked, 1)), None)
            else:
                found[j] = self.filler[j] - 1, None
        return {j: value for j, value in found.items() if (u, j) not in self.seen}
