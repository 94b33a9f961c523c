"""Fits one peer on TRAIN and does its job, printing any RMSE on TEST: run_peer.py PEER TRAIN TEST."""

import json
import sys

import numpy as np
import pandas as pd


def read(path: str) -> pd.DataFrame:
    columns = ["user_id", "item_id", "rating"]
    if path.endswith(".parquet"):
        return pd.read_parquet(path, columns=columns)
    return pd.read_csv(path, sep="\t", names=columns, usecols=range(3))


def run_surprise(algorithm: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    import surprise
    from surprise import accuracy

    model = {
        "SlopeOne": surprise.SlopeOne,
        "KNNWithMeans": lambda: surprise.KNNWithMeans(sim_options={"name": "pearson"}, verbose=False),
        "SVDpp": lambda: surprise.SVDpp(random_state=0, cache_ratings=True),
    }[algorithm]()
    reader = surprise.Reader(rating_scale=(train.rating.min(), train.rating.max()))
    model.fit(surprise.Dataset.load_from_df(train, reader).build_full_trainset())
    return float(accuracy.rmse(model.test(list(test.itertuples(index=False, name=None))), verbose=False))


def rmse_of(predicted: np.ndarray, train: pd.DataFrame, test: pd.DataFrame) -> float:
    """Where a peer has no answer, the mean stands in."""
    filled = np.nan_to_num(predicted, nan=train.rating.mean()).clip(train.rating.min(), train.rating.max())
    return float(np.sqrt(np.mean((filled - test.rating.to_numpy()) ** 2)))


def run_lenskit(algorithm: str, train: pd.DataFrame, test: pd.DataFrame) -> float | None:
    from lenskit import batch, knn
    from lenskit.data import from_interactions_df
    from lenskit.pipeline import predict_pipeline, topn_pipeline

    data = from_interactions_df(train)
    if algorithm == "Top10":
        # The fastest settings that we found for a list for every user.
        pipeline = topn_pipeline(knn.ItemKNNScorer(max_nbrs=20, save_nbrs=200, feedback="implicit"))
        pipeline.train(data)
        batch.recommend(pipeline, data.users.ids().tolist(), 10)
        return None
    scorer = knn.ItemKNNScorer(max_nbrs=20) if algorithm == "ItemKNN" else knn.UserKNNScorer(max_nbrs=40)
    pipeline = predict_pipeline(scorer, fallback=False)
    pipeline.train(data)
    scores = batch.predict(pipeline, test[["user_id", "item_id"]]).to_df()
    return rmse_of(test.merge(scores, "left", ["user_id", "item_id"]).score.to_numpy(), train, test)


def run_cornac(_: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    from cornac.data import Dataset
    from cornac.models import UserKNN

    data = Dataset.from_uir(list(train.itertuples(index=False, name=None)))
    model = UserKNN(k=40, similarity="pearson", verbose=False).fit(data)
    users, items = data.uid_map, data.iid_map
    predicted = [
        model.score(users[user], items[item]) if user in users and item in items else np.nan
        for user, item in zip(test.user_id, test.item_id, strict=True)
    ]
    return rmse_of(np.array(predicted, float), train, test)


def run_blas(_: str, train: pd.DataFrame, test: pd.DataFrame) -> float:
    """Weighted Slope One on dense matrices: the practical limit where users times items fit in memory."""
    both = pd.concat([train, test])
    users, items = pd.factorize(both.user_id)[0], pd.factorize(both.item_id)[0]
    trained, tested = ((users[part], items[part]) for part in (slice(len(train)), slice(len(train), None)))
    ratings, rated = np.zeros((2, users.max() + 1, items.max() + 1), np.float32)
    ratings[trained], rated[trained] = train.rating, 1
    counts, sums = rated.T @ rated, rated.T @ ratings
    with np.errstate(invalid="ignore"):
        predicted = (ratings @ counts + rated @ (sums - sums.T))[tested] / (rated @ counts)[tested]
    return rmse_of(predicted, train, test)


if __name__ == "__main__":
    peer, train_path, test_path = sys.argv[1:]
    library, algorithm = peer.split()
    run = {"Surprise": run_surprise, "LensKit": run_lenskit, "Cornac": run_cornac, "BLAS": run_blas}[library]
    print(json.dumps([{"rmse": run(algorithm, read(train_path), read(test_path))}]))
