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
    return accuracy.rmse(model.test(list(test.itertuples(index=False, name=None))), verbose=False)


if __name__ == "__main__":
    peer, train_path, test_path = sys.argv[1:]
    library, algorithm = peer.split()
    rmse = {"Surprise": run_surprise}[library](algorithm, read(train_path), read(test_path))
    print(json.dumps([{"rmse": float(rmse)}]))
