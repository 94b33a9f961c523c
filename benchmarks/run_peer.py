"""Fits one peer on TRAIN and does its job, printing any RMSE on TEST: run_peer.py PEER TRAIN TEST."""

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


def run_lenskit(algorithm: str, train: pd.DataFrame, _: pd.DataFrame) -> None:
    """Lists a top 10 for every user, with the fastest settings that we found."""
    from lenskit import batch, knn, topn_pipeline
    from lenskit.data import from_interactions_df

    data = from_interactions_df(train)
    pipeline = topn_pipeline(
        getattr(knn, f"{algorithm}Scorer")(max_nbrs=20, save_nbrs=200, feedback="implicit")
    )
    pipeline.train(data)
    batch.recommend(pipeline, data.users.ids().tolist(), 10)


if __name__ == "__main__":
    peer, train_path, test_path = sys.argv[1:]
    library, algorithm = peer.split()
    rmse = {"Surprise": run_surprise, "LensKit": run_lenskit}[library](
        algorithm, read(train_path), read(test_path)
    )
    print(json.dumps([{"rmse": rmse}]))
