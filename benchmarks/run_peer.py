"""Fits one peer on TRAIN, predicts TEST, and prints its RMSE: run_peer.py PEER TRAIN TEST."""

import json
import sys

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


def run_lenskit(job: str, train: pd.DataFrame, test: pd.DataFrame) -> float | None:
    from lenskit import batch, knn
    from lenskit.data import ItemListCollection, from_interactions_df
    from lenskit.pipeline import predict_pipeline, topn_pipeline

    data = from_interactions_df(train)
    scorer = knn.UserKNNScorer(max_nbrs=40) if job == "UserKNN" else knn.ItemKNNScorer(max_nbrs=20)
    pipeline = topn_pipeline(scorer) if job == "ItemKNN+top10" else predict_pipeline(scorer)
    pipeline.train(data)
    if job == "ItemKNN+top10":
        batch.recommend(pipeline, data.users.ids().tolist(), 10)
        return None
    predicted = batch.predict(pipeline, ItemListCollection.from_df(test, ["user_id"])).to_df()
    misses = predicted.score.clip(train.rating.min(), train.rating.max()) - predicted.rating
    return float((misses**2).mean() ** 0.5)


if __name__ == "__main__":
    peer, train_path, test_path = sys.argv[1:]
    library, algorithm = peer.split()
    rmse = {"Surprise": run_surprise, "LensKit": run_lenskit}[library](
        algorithm, read(train_path), read(test_path)
    )
    print(json.dumps([{"rmse": rmse}]))
