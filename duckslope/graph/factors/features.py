"""Describes users and items by who rated what, whatever the ratings were."""

from dataclasses import dataclass

import numpy as np

from duckslope.graph.factors.passes import OTHER_SIDE, Array, Passes
from duckslope.graph.templates import Side

N_ROUNDS = 4
# Added to each total weight, so that one rating says little. sql/scopes/visitor/active_factors.sql agrees.
DAMPING = 10
# A source counts by this power of its weight: a bestseller says less about its buyers than a rare item.
SOURCE_POWER = -0.2
# The sizes of the last two features, beside 1 for all others together. A larger one is penalised less.
ACTIVITY_SIZE, CONSTANT_SIZE = 0.3, 3
# Less variance than this in a direction is rounding noise.
LEAST_VARIANCE = 1e-6


@dataclass(frozen=True)
class Features:
    """Each row of `values` is a linear function, `mapping`, of three things.

    They are the damped sum of the `sources` that its ratings lead to, the logarithm of its weight, and 1.
    """

    values: Array
    sources: Array
    mapping: Array

    def by_source(self, coefficients: Array) -> tuple[Array, Array, Array]:
        """Coefficients of the values as a part for each source, a slope on that logarithm, and a constant."""
        mapped = self.mapping @ coefficients
        return self.sources @ mapped[:-2], mapped[-2], mapped[-1]


def presence(weights: Array) -> Array:
    """How much each user or item counts among its kind: next to nothing if all its ratings are voted down."""
    return np.minimum(weights, 1)


def features(passes: Passes, size: int, random: np.random.Generator) -> dict[Side, Features]:
    """The leading singular vectors of the matrix of weights, by subspace iteration."""
    found = {}
    basis = random.normal(size=(len(passes.weights["item"]), size))
    for _ in range(N_ROUNDS):
        for side, other in OTHER_SIDE.items():
            sources = basis * (passes.weights[other][:, None] + DAMPING) ** SOURCE_POWER
            found[side], basis = _described(
                passes.sums("feature_sums", side, others=sources), sources, passes.weights[side]
            )
    return found


def _described(sums: Array, sources: Array, weights: Array) -> tuple[Features, Array]:
    """One side's features, and a basis of the same space with unit variance."""
    damped, shares = weights + DAMPING, presence(weights) / presence(weights).sum()
    centered, activity = sums / np.sqrt(damped)[:, None], np.log(damped)
    center = shares @ centered
    centered -= center
    variances, axes = np.linalg.eigh(centered.T @ (centered * shares[:, None]))
    variances = np.maximum(variances, 0) + LEAST_VARIANCE
    # Both matrices turn back from the axes, whose signs and order are arbitrary.
    whitening = (axes / np.sqrt(variances)) @ axes.T
    # Strong directions are made stronger still, so the regression trusts them most.
    stress = (axes * np.sqrt(variances)) @ axes.T / np.linalg.norm(variances)
    mapping = np.zeros((len(center) + 2,) * 2)
    mapping[:-2, :-2], mapping[-2, -2] = stress, ACTIVITY_SIZE
    mapping[-1] = [*(-center @ stress), -ACTIVITY_SIZE * shares @ activity, CONSTANT_SIZE]
    ends = np.outer(activity, mapping[-2, -2:]) + mapping[-1, -2:]
    return Features(np.hstack([centered @ stress, ends]), sources, mapping), centered @ whitening
