"""Fits a model of implicit, and writes a top 50 for every user: run_implicit.py MODEL TRAIN LISTS."""

import os
import sys

# As implicit asks, since it has threads of its own.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import CosineRecommender
from scipy.sparse import csr_matrix

LIST_LENGTH = 50


def main(name: str, train: str, lists: str) -> None:
    pairs = pd.read_parquet(train, columns=["user_id", "item_id"])
    (users, user_ids), (items, item_ids) = (pd.factorize(pairs[column]) for column in pairs)
    matrix = csr_matrix((np.ones(len(pairs), np.float32), (users, items)))
    matrix.data[:] = 1
    if name == "ALS":
        model = AlternatingLeastSquares(factors=64, regularization=30, alpha=5, iterations=15, random_state=0)
    else:
        model = CosineRecommender(K=50)
    model.fit(matrix, show_progress=False)
    listed, scores = model.recommend(np.arange(len(user_ids)), matrix, N=LIST_LENGTH)
    rows = {
        "user_id": user_ids.repeat(LIST_LENGTH),
        "rank": np.tile(np.arange(1, LIST_LENGTH + 1), len(user_ids)),
        "item_id": item_ids[listed.ravel()],
        "score": scores.ravel(),
    }
    # A short list is padded with -1.
    pd.DataFrame(rows)[listed.ravel() >= 0].to_parquet(lists)


if __name__ == "__main__":
    main(*sys.argv[1:])
