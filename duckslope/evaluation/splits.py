"""Which ratings are trained on and which are tested."""

import logging
from dataclasses import dataclass

from duckslope.errors import DuckslopeError, UsageError
from duckslope.loading import load_ratings
from duckslope.readers import Inputs
from duckslope.settings import checked, number, one_of
from duckslope.workspace import Workspace

log = logging.getLogger("duckslope")

KINDS = {
    "random": "a random fifth of the ratings",
    "time": "the latest fifth of the ratings",
    "leave-one-out": "one rating of each user who has two or more",
}
_FIXES = {
    "random": "Give more ratings, or fewer --folds",
    "time": "It needs ratings with times: name their column with --time-column, and give --date-order if "
    "it is unclear",
    "leave-one-out": "It needs a user with two or more ratings",
}


@dataclass
class Split:
    kind: str = "random"
    test: Inputs | None = None
    folds: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        self.kind = checked("split", self.kind, one_of(*KINDS))
        self.seed = checked("seed", self.seed, number(0, 2**32, whole=True))
        if self.folds is not None:
            self.folds = checked("folds", self.folds, number(2, 100, whole=True))
        if (self.test is not None) + (self.folds is not None) + (self.kind != "random") > 1:
            raise UsageError("Give only one of --test, --folds and --split.")

    @property
    def description(self) -> str:
        if self.test is not None:
            return "a separate test file"
        rows = f"each of {self.folds} random folds in turn" if self.folds else KINDS[self.kind]
        return f"{rows}, seed {self.seed}"

    def load(self, workspace: Workspace, ratings: Inputs) -> list[str]:
        """Reads and splits the ratings, and returns the names of their sources."""
        options = workspace.variables["options"]
        if self.test is not None:
            return self._load_with_test(workspace, ratings)
        loaded = load_ratings(workspace, ratings, options, "all_ratings")
        workspace.fill("folds", "folded_ratings", split=self.kind, n_folds=self.folds or 5, seed=self.seed)
        workspace.drop("all_ratings")
        return loaded.file_names

    def _load_with_test(self, workspace: Workspace, ratings: Inputs) -> list[str]:
        trained = load_ratings(workspace, ratings, workspace.variables["options"], "training")
        tested = load_ratings(workspace, self.test, workspace.variables["options"], "test_ratings")
        workspace.fill(
            "wanted",
            "unseen_rows",
            user_type=trained.user_type if trained.user_type == tested.user_type else "varchar",
            item_type=trained.item_type if trained.item_type == tested.item_type else "varchar",
        )
        if not workspace.count("wanted"):
            raise DuckslopeError(
                "Every test pair is also in the training ratings. Leave out --test to split one file."
            )
        if n_seen := workspace.count("test_ratings") - workspace.count("wanted"):
            log.warning(f"Test rows not scored, since their pair is in the training ratings: {n_seen:,}.")
        return trained.file_names

    def select(self, workspace: Workspace, fold: int) -> None:
        """Fills `training` and `wanted` with one fold's rows."""
        if self.test is not None:
            return
        workspace.fill("training", "fold_rows", fold=fold, held_out=False)
        workspace.fill("wanted", "fold_rows", fold=fold, held_out=True)
        if not workspace.count("training") or not workspace.count("wanted"):
            raise DuckslopeError(f"Too few ratings for a {self.kind} split. {_FIXES[self.kind]}.")
