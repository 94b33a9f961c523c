"""The ranking score in plain Python."""

from collections import Counter
from hashlib import md5
from math import sqrt

from formulas import best, whole

PENALTY = 1e6


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def draw(side, id):
    return int(md5(f"{side}:{id}".encode()).hexdigest()[:7], 16)


def conjugate_gradients(matrix, target, steps=3):
    solution, remainder, direction = [0] * len(target), target, target
    for _ in range(steps):
        error = dot(remainder, remainder)
        if error < 1e-6:
            break
        product = [dot(row, direction) for row in matrix]
        stride = error / dot(direction, product)
        solution = [x + stride * d for x, d in zip(solution, direction, strict=True)]
        remainder = [r - stride * p for r, p in zip(remainder, product, strict=True)]
        direction = [
            r + d * dot(remainder, remainder) / error for r, d in zip(remainder, direction, strict=True)
        ]
    return solution


class Ranking:
    def __init__(self, model, rows, max_history=200):
        self.model = model
        self.seen = {(row["user_id"], row["item_id"]) for row in rows}
        low = min(model.low, 1)
        span, counts = model.high - low, Counter(user for user, _ in self.seen)
        self.liking = {
            pair: model.w[pair] * max(0, min(1, ((rating - low) / span - 0.25) / 0.75))
            for pair, rating in model.r.items()
        }
        usual_count = len(model.r) / len(model.users)
        self.preference = {
            (u, j): whole(100 * liking * (usual_count / counts[u]) ** 0.25)
            for (u, j), liking in self.liking.items()
        }
        for u, rated in model.rated.items():
            order = sorted(
                (-whole(1000 * self.liking[u, j]), draw("user", u) * draw("item", j) % 268435399, j)
                for j in rated
            )
            self.preference |= {(u, j): 0 for *_, j in order[max_history:]}
        totals = {j: sum(self.liking[u, j] for u in model.raters[j]) for j in model.items}
        self.popularity = {j: total / max(totals.values()) for j, total in totals.items()}
        self.weights = {k: self._weights_from(k) for k in model.items}

    def shared(self, j, k):
        return sum(self.preference[u, j] * self.preference[u, k] for u in self.model.common_raters(j, k))

    def similar(self, k):
        cosines = {
            j: self.shared(j, k) / sqrt((self.shared(j, j) + 1e5) * (self.shared(k, k) + 1e5))
            for j in self.model.items
            if j != k and self.shared(j, k)
        }
        return best(cosines, 50)

    def _weights_from(self, k):
        near = list(self.similar(k))[: 4 * sum(self.preference[u, k] > 0 for u in self.model.raters[k])]
        matrix = [[self.shared(a, b) + PENALTY * (a == b) for b in near] for a in near]
        solution = conjugate_gradients(matrix, [self.shared(j, k) for j in near])
        turned = {
            j: round(min(1, x * (self.shared(j, j) + PENALTY) / (self.shared(k, k) + PENALTY)), 6)
            for j, x in zip(near, solution, strict=True)
        }
        return {j: weight for j, weight in turned.items() if weight > 0}

    def scores(self, u):
        """Each unrated item's score and the item that it is because of."""
        found = {}
        for j in self.model.items:
            parts = {
                k: max(1, whole(1000 * self.liking[u, k])) / 1000 * self.weights[k].get(j, 0)
                for k in self.model.rated[u]
                if self.preference[u, k]
            }
            if any(parts.values()):
                found[j] = sum(parts.values()) + 0.02 * self.popularity[j], *best(parts, 1)
            else:
                found[j] = self.popularity[j] - 1, None
        return {j: value for j, value in found.items() if (u, j) not in self.seen}
