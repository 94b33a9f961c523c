"""Fits biases and factors by variational Bayes, as docs/methods.md describes.

Each pass over the ratings is a template of sql/factors/passes. NumPy does the algebra between them.
"""

from collections.abc import Mapping

import numpy as np
from threadpoolctl import threadpool_limits

from duckslope.graph.costs import n_factors
from duckslope.graph.factors.features import features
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
TOLERANCE = 0.008
# Factors start small, so the first rounds may move little.
MIN_ROUNDS, MAX_ROUNDS = 6, 100


def fit_factors(run: Run) -> Mapping[str, str]:
    """A table for each relation that the method learns."""
    passes = Passes(run)
    variance = run.rows("rating_variance")[0]["variance"]
    # NumPy's idle threads would spin on the cores that DuckDB needs.
    with threadpool_limits(1, "blas"):
        users, items = _start(passes, variance)
        noise = _converge(users, items, NOISE_SHARE * variance)
        return _stored(passes, users, items, noise)


def _start(passes: Passes, variance: float) -> tuple[Posterior, Posterior]:
    n_rated = sum(int(np.count_nonzero(weights)) for weights in passes.weights.values())
    size = n_factors(passes.run.plan.sizes.n_trusted, n_rated)
    # Keys follow the order of the ids, so the draws do not depend on the order of the rows.
    random = np.random.default_rng(0)
    described = features(passes, FEATURES_PER_FACTOR * size, random)
    each = np.sqrt(FACTOR_SHARE / size)
    guess = Guess(bias=BIAS_SHARE * variance, factor=each, noise=NOISE_SHARE * variance)
    # A user's factors are in the unit of the ratings, and an item's have none.
    users = Posterior(passes, "user", described["user"], size, guess._replace(factor=each * variance))
    items = Posterior(passes, "item", described["item"], size, guess)
    items.terms[:, 1:] = random.normal(0, np.sqrt(each) / 2, (len(items.terms), size))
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
    return {
        "user_factors": passes.store("fitted_factors", {"terms": users.terms}, side="user"),
        "item_factors": passes.store("fitted_factors", {"terms": items.terms}, side="item"),
        "implicit_factors": passes.store("fitted_pulls", {"pull": pulls, "doubt": items.doubts}),
        "factor_prior": passes.store(
            "fitted_prior",
            {
                "intercept": intercept,
                "slope": slope,
                "penalty": penalty,
                "doubt_penalty": items.factor_covariance,
            },
        ),
    }
