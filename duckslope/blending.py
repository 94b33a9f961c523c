"""Fits the blend's weights on a holdout from inside the training ratings."""

from duckslope.planning import plan_batch
from duckslope.workspace import Workspace


def fit_blend(workspace: Workspace) -> None:
    """Makes `blend_weights` the fitted ones, unless the ratings are too few to hold any out."""
    with workspace.inner() as inner:
        inner.fill("ratings", "inner_split", source=workspace.table("ratings"), held_out=False)
        inner.fill("wanted", "inner_split", source=workspace.table("ratings"), held_out=True)
        inner.require("trusted_ratings")
        is_possible = inner.count("wanted") > 0 and inner.count("trusted_ratings") > 0
        if is_possible:
            plan_batch(inner, ["blend"])
            workspace.store("fitted_weights", inner.rows("blend_fit"))
    workspace.update(is_blend_fitted=is_possible)
