"""Fits biases and factors by variational Bayes, as docs/methods.md describes.

Each pass over the ratings is a template of sql/factors/passes. NumPy does the algebra between them.
"""

from collections.abc import Mapping

import numpy as np
from threadpoolctl import threadpool_limits

from duckslope.graph.costs import n_factors
from duckslope.graph.factors.features import LEAST_VARIANCE, features, presence
from duckslope.graph.factors.passes import Passes
from duckslope.graph.factors.posterior import Guess, Posterior
from duckslope.graph.run import Run
from duckslope.progress import progress_bar

FEATURES_PER_FACTOR = 3
# The shares of the ratings' variance that are guessed before any is estimated.
BIAS_SHARE, FACTOR_SHARE, NOISE_SHARE = 0.12, 0.1, 2 / 3
# The guessed noise counts as much as this many ratings.
GUESS_RATINGS = 5
# The fit ends once a round moves the predictions by less than this, in standard deviations of the noise.
TOLERANCE = 0.02
# In sparse data the factors are weak, so a round moves little even while they still improve.
MIN_ROUNDS, MAX_ROUNDS = 12, 100
# The part of an item's first factors that is drawn at random, in case who rated what says nothing.
RANDOM_START = 0.2


def fit_factors(run: Run) -> Mapping[str, str]:
    """A table for each relation that the method learns."""
    passes = Passes(run)
    # NumPy's idle threads would spin on the cores that DuckDB needs.
    with threadpool_limits(1, "blas"):
        users, items = _start(passes)
        noise = _converge(users, items, NOISE_SHARE * passes.variance)
        return _stored(passes, users, items, noise)


def _start(passes: Passes) -> tuple[Posterior, Posterior]:
    variance = passes.variance
    size = n_factors(passes.run.plan.sizes.n_trusted, sum(map(len, passes.weights.values())))
    # Keys follow the order of the ids, so the draws do not depend on the order of the rows.
    random = np.random.default_rng(0)
    described = features(passes, FEATURES_PER_FACTOR * size, random)
    each = np.sqrt(FACTOR_SHARE / size)
    guess = Guess(bias=BIAS_SHARE * variance, factor=each, noise=NOISE_SHARE * variance)
    # A user's factors are in the unit of the ratings, and an item's have none.
    users = Posterior(passes, "user", described["user"], size, guess._replace(factor=each * variance))
    items = Posterior(passes, "item", described["item"], size, guess)
    # Items with the same raters start alike, which saves a third of the rounds.
    alike = described["item"].values[:, :size]
    spread = np.sqrt(np.average(alike**2, axis=0, weights=presence(items.weights)).mean() + LEAST_VARIANCE)
    items.terms[:, 1:] = np.sqrt(each) * random.normal(alike / spread, RANDOM_START)
    return users, items


def _converge(users: Posterior, items: Posterior, guessed_noise: float) -> float:
    """Improves each side in turn, and returns the variance of the noise."""
    noise, total = guessed_noise, users.weights.sum()
    with progress_bar("factors", 100) as advance:
        shown = 0
        for number in range(1, MAX_ROUNDS + 1):
            moved = 0.0
            for own, other in ((users, items), (items, users)):
                step = own.improve(other, noise)
                squares = step.squared_errors + users.squared_doubt + items.squared_doubt
                noise = (squares + GUESS_RATINGS * guessed_noise) / (total + GUESS_RATINGS)
                moved += step.squared_moves
            change = np.sqrt(moved / total / noise)
            if number >= MIN_ROUNDS and change < TOLERANCE:
                break
            # The change falls about as one over the number of rounds.
            done = max(shown, int(100 * min(number / MIN_ROUNDS, TOLERANCE / max(change, TOLERANCE))))
            advance(done - shown)
            shown = done
    return noise


def _stored(passes: Passes, users: Posterior, items: Posterior, noise: float) -> dict[str, str]:
    # With these, a view can solve for a visitor what the loop has solved for each user.
    penalty = noise * np.linalg.inv(users.prior_covariance)
    pulls, slope, intercept = users.features.by_source(users.coefficients @ penalty)
    n = len(penalty)
    prior = {
        "intercept": intercept,
        "slope": slope,
        "penalty": penalty,
        "doubt_penalty": items.factor_covariance,
    }
    return {
        "user_factors": passes.store("fitted_factors", "user", {"terms": users.terms}, side="user", n=n),
        "item_factors": passes.store("fitted_factors", "item", {"terms": items.terms}, side="item", n=n),
        "implicit_factors": passes.store("fitted_pulls", "item", {"pull": pulls, "doubt": items.doubts}, n=n),
        "factor_prior": passes.store("fitted_prior", None, {"term": np.arange(1, n + 1), **prior}),
    }
