"""Fits one peer on TRAIN and does its job, printing any RMSE on TEST: run_peer.py PEER TRAIN TEST."""

import json
import os
import sys

import numpy as np
import pandas as pd
lazy import myfm
lazy import surprise
lazy from cornac.data import Dataset
lazy from cornac.models import UserKNN
lazy from lenskit import als, batch, knn
lazy from lenskit.data import ItemListCollection, from_interactions_df
lazy from lenskit.pipeline import predict_pipeline, topn_pipeline
lazy from scipy import sparse

Pairs = tuple[np.ndarray, np.ndarray]


def read(path: str) -> pd.DataFrame:
    columns = ["user_id", "item_id", "rating"]
    if path.endswith(".parquet"):
        return pd.read_parquet(path, columns=columns)
    return pd.read_csv(path, sep="\t", names=columns, usecols=range(3))


def run_surprise(algorithm: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    model = {
        "SlopeOne": surprise.SlopeOne,
        "KNNWithMeans": lambda: surprise.KNNWithMeans(sim_options={"name": "pearson"}, verbose=False),
        "SVDpp": lambda: surprise.SVDpp(random_state=0, cache_ratings=True),
    }[algorithm]()
    reader = surprise.Reader(rating_scale=(train.rating.min(), train.rating.max()))
    model.fit(surprise.Dataset.load_from_df(train, reader).build_full_trainset())
    return float(
        surprise.accuracy.rmse(model.test(list(test.itertuples(index=False, name=None))), verbose=False)
    )


def rmse_of(predicted: np.ndarray, train: pd.DataFrame, test: pd.DataFrame) -> float:
    """Where a peer has no answer, the mean stands in."""
    filled = np.nan_to_num(predicted, nan=train.rating.mean()).clip(train.rating.min(), train.rating.max())
    return float(np.sqrt(np.mean((filled - test.rating.to_numpy()) ** 2)))


def run_lenskit(algorithm: str, train: pd.DataFrame, test: pd.DataFrame) -> float | None:
    data = from_interactions_df(train)
    if algorithm == "Top10":
        # The fastest settings that we found for a list for every user.
        pipeline = topn_pipeline(knn.ItemKNNScorer(max_nbrs=20, save_nbrs=200, feedback="implicit"))
        pipeline.train(data)
        batch.recommend(pipeline, data.users.ids().tolist(), 10)
        return None
    scorer = {
        "ItemKNN": lambda: knn.ItemKNNScorer(max_nbrs=20),
        "UserKNN": lambda: knn.UserKNNScorer(max_nbrs=40),
        # Its stored users are quicker than solving for each again.
        "BiasedMF": lambda: als.BiasedMFScorer(user_embeddings="prefer"),
    }[algorithm]()
    pipeline = predict_pipeline(scorer, fallback=False)
    pipeline.train(data)
    scores = batch.predict(
        pipeline, ItemListCollection.from_df(test[["user_id", "item_id"]], "user_id")
    ).to_df()
    return rmse_of(test.merge(scores, "left", ["user_id", "item_id"]).score.to_numpy(), train, test)


def run_cornac(_: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    data = Dataset.from_uir(list(train.itertuples(index=False, name=None)))
    model = UserKNN(k=40, similarity="pearson", verbose=False).fit(data)
    users, items = data.uid_map, data.iid_map
    predicted = [
        model.score(users[user], items[item]) if user in users and item in items else np.nan
        for user, item in zip(test.user_id, test.item_id, strict=True)
    ]
    return rmse_of(np.array(predicted, float), train, test)


def numbered(train: pd.DataFrame, test: pd.DataFrame) -> tuple[Pairs, Pairs, tuple[int, int]]:
    """The numbers of the users and the items in training, the same in the test, and how many there are."""
    both = pd.concat([train, test])
    users, items = pd.factorize(both.user_id)[0], pd.factorize(both.item_id)[0]
    trained, tested = ((users[part], items[part]) for part in (slice(len(train)), slice(len(train), None)))
    return trained, tested, (users.max() + 1, items.max() + 1)


def run_myfm(rounds: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    """Bayesian SVD++ on both sides: a user is also the items that they rated, and an item its raters."""
    trained, tested, shape = numbered(train, test)
    rated = sparse.csr_array((np.ones(len(train)), trained), shape=shape)
    sides = [
        sparse.csr_matrix(
            sparse.hstack([sparse.eye(one.shape[0]), sparse.diags(one.sum(axis=1).clip(1) ** -0.5) @ one])
        )
        for one in (rated, rated.T)
    ]
    model = myfm.MyFMRegressor(rank=24).fit(
        None,
        train.rating.to_numpy(float),
        X_rel=list(map(myfm.RelationBlock, trained, sides, strict=True)),
        n_iter=int(rounds),
        group_shapes=[*shape, *reversed(shape)],
    )
    predicted = model.predict(
        None, list(map(myfm.RelationBlock, tested, sides, strict=True)), n_workers=os.cpu_count()
    )
    return rmse_of(predicted, train, test)


def run_blas(_: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    """Weighted Slope One on dense matrices: the practical limit where users times items fit in memory."""
    trained, tested, shape = numbered(train, test)
    ratings, rated = np.zeros((2, *shape), np.float32)
    ratings[trained], rated[trained] = train.rating, 1
    counts, sums = rated.T @ rated, rated.T @ ratings
    with np.errstate(invalid="ignore"):
        predicted = (ratings @ counts + rated @ (sums - sums.T))[tested] / (rated @ counts)[tested]
    return rmse_of(predicted, train, test)


if __name__ == "__main__":
    peer, train_path, test_path = sys.argv[1:]
    library, algorithm = peer.split()
    run = {
        "Surprise": run_surprise,
        "LensKit": run_lenskit,
        "Cornac": run_cornac,
        "MyFM": run_myfm,
        "BLAS": run_blas,
    }[library]
    print(json.dumps([{"rmse": run(algorithm, read(train_path), read(test_path))}]))
