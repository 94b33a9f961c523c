"""What is believed of the users, or of the items, and one step that improves it."""

from typing import NamedTuple

import numpy as np

from duckslope.graph.factors.features import Features, presence
from duckslope.graph.factors.passes import Array, Passes
from duckslope.graph.templates import Side

# The ridge penalties of the regression on the features. Who rated what says less about a bias.
BIAS_RIDGE, FACTOR_RIDGE = 20, 1
# The guessed covariance counts as much as this many users or items.
GUESS_ROWS = 200


class Guess(NamedTuple):
    """Variances that are expected before any is estimated."""

    bias: float
    factor: float
    noise: float

    def covariance(self, n_factors: int, noise: float) -> Array:
        """Spare factors shrink with the noise, or they would fit what little of it there is."""
        return np.diag([self.bias, *[self.factor * np.sqrt(noise / self.noise)] * n_factors])


class Step(NamedTuple):
    """Weighted sums over the ratings: of the errors after a step, and of how far it moved the predictions."""

    squared_errors: float
    squared_moves: float


class Posterior:
    """The `terms` of a user or an item are its bias and then its factors.

    Their prior is normal around a regression on the features. Their covariance is taken as if each had rated,
    or been rated by, a typical mix of the other side. One basis then makes it diagonal for all of them.
    """

    def __init__(self, passes: Passes, side: Side, features: Features, n_factors: int, guess: Guess) -> None:
        self._passes, self._side, self._guess = passes, side, guess
        self.weights, self.features = passes.weights[side], features
        self._presence = presence(self.weights)
        self._feature_products = features.values.T @ (features.values * self._presence[:, None])
        size = 1 + n_factors
        self.terms = np.zeros((len(self.weights), size))
        self.coefficients = np.zeros((len(self._feature_products), size))
        self._prior_means = np.zeros_like(self.terms)
        self.prior_covariance = guess.covariance(n_factors, guess.noise)
        # The covariance of the factors behind a typical rating, and each row's own as a multiple of that.
        self.factor_covariance = np.zeros((size, size))
        self.doubts = np.ones(len(self.weights))
        # What the doubt about the terms adds to the expected squared errors.
        self.squared_doubt = 0.0

    def improve(self, other: Posterior, noise: float) -> Step:
        """Holds the other side still, moves the terms, and estimates their prior again."""
        regressors = other.terms.copy()
        regressors[:, 0] = 1
        typical = regressors.T @ (regressors * other.weights[:, None]) / other.weights.sum()
        root = np.linalg.cholesky(self.prior_covariance)
        gains, axes = np.linalg.eigh(root.T @ (typical + other.factor_covariance) @ root / noise)
        basis = root @ axes
        variances = 1 / (1 + np.outer(self.weights, np.maximum(gains, 0)))
        step = self._descend(other, noise, basis, variances)
        self._estimate_doubt(typical, basis, variances)
        self._estimate_prior((basis * (self._presence @ variances)) @ basis.T, noise)
        return step

    def _descend(self, other: Posterior, noise: float, basis: Array, variances: Array) -> Step:
        """An approximate Newton step for each row, of exactly the best length, so that none can overshoot."""
        others = np.column_stack([other.terms, other.doubts])
        others[:, 0] += self._passes.mean
        sums = self._passes.sums("error_sums", self._side, own=self.terms, others=others)
        squared_errors, doubts, evidence = sums[:, 0], sums[:, 1], sums[:, 2:]
        penalty = noise * np.linalg.inv(self.prior_covariance)
        gradients = evidence - (self.terms - self._prior_means) @ penalty
        gradients -= doubts[:, None] * (self.terms @ other.factor_covariance)
        directions = (gradients @ basis * variances) @ basis.T / noise
        moves = self._passes.sums("squared_moves", self._side, own=directions, others=other.terms)[:, 0]
        curvatures = moves + _dots(directions @ penalty, directions)
        curvatures += doubts * _dots(directions @ other.factor_covariance, directions)
        lengths = _dots(gradients, directions) / np.maximum(curvatures, np.finfo(float).tiny)
        self.terms += lengths[:, None] * directions
        squared_moves = lengths**2 @ moves
        return Step(
            squared_errors.sum() - 2 * lengths @ _dots(evidence, directions) + squared_moves, squared_moves
        )

    def _estimate_doubt(self, typical: Array, basis: Array, variances: Array) -> None:
        shares = self.weights / self.weights.sum()
        covariance = (basis * (shares @ variances)) @ basis.T
        self.squared_doubt = self.weights.sum() * np.trace(covariance @ typical)
        self.factor_covariance[1:, 1:] = covariance[1:, 1:]
        doubts = variances @ _dots(basis[1:].T @ typical[1:, 1:], basis[1:].T)
        self.doubts = doubts / max(shares @ doubts, np.finfo(float).tiny)

    def _estimate_prior(self, summed_covariance: Array, noise: float) -> None:
        products = self.features.values.T @ (self.terms * self._presence[:, None])
        for columns, ridge in ((np.s_[:, :1], BIAS_RIDGE), (np.s_[:, 1:], FACTOR_RIDGE)):
            system = self._feature_products + ridge * np.eye(len(products))
            self.coefficients[columns] = np.linalg.solve(system, products[columns])
        self._prior_means = self.features.values @ self.coefficients
        departures = self.terms - self._prior_means
        scatter = departures.T @ (departures * self._presence[:, None]) + summed_covariance
        scatter += GUESS_ROWS * self._guess.covariance(len(scatter) - 1, noise)
        self.prior_covariance = scatter / (self._presence.sum() + GUESS_ROWS)


def _dots(these: Array, those: Array) -> Array:
    dots: Array = np.einsum("ij,ij->i", these, those)
    return dots
